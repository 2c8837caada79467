/* What the servers and the machine did during the steps. What cannot be read is left out, with a
 * note. */
#pragma once

#include "harness/deployment.h"
#include "harness/run_folder.h"

typedef struct Counters Counters;

/* Takes the baseline, and leaves no connection open. Borrows CLUSTER. */
Counters *counters_start(const Cluster *cluster, Record *record);
void counters_free(Counters *counters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counters, counters_free)

/* Records the growth since then. TRANSACTIONS are all that pgbench ran meanwhile, or 0. */
void counters_record(const Counters *counters, Record *record, double transactions);
