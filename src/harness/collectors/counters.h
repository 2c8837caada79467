/* What the servers and the machine did during the steps. What cannot be read is left out, with a
 * note. */
#pragma once

#include "harness/deployment.h"
#include "harness/run_folder.h"

typedef struct Counters Counters;

/* Takes the baseline, and leaves no connection open. Borrows DEPLOYMENT. */
Counters *counters_start(const Deployment *deployment, RunFolderWriter *writer);
void counters_free(Counters *counters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counters, counters_free)

/* Records the growth since then. TRANSACTIONS are all that pgbench ran meanwhile, or 0. */
void counters_record(const Counters *counters, RunFolderWriter *writer, double transactions);
