/* Samples of what the servers' busy processes wait for. A sample that fails is only missed. */
#pragma once

#include "harness/deployment.h"
#include "harness/run_folder.h"

typedef struct Waits Waits;

Waits *waits_new(const Deployment *deployment);
void waits_free(Waits *waits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Waits, waits_free)

void waits_sample(Waits *waits);

/* Records each node's commonest events, in percent of its samples. */
void waits_record(const Waits *waits, RunFolderWriter *writer);
