/*
 * Rounds of some picked workloads. What was picked is stored as the jobs' RoundSpans, so that
 * --resume goes on with the same. All blocks have a round before any has the next, since they then
 * share its layouts.
 */
#pragma once

#include "schedule/execution.h"

/* The block that runs the workload with the interned NAME, or NULL. */
const RoundBlock *picked_rounds_block_of(const Execution *execution, const char *name);

/* Whether that workload is one of the block's scripts, rather than all of it. */
gboolean picked_rounds_is_script(const RoundBlock *block, const char *name);

/* The last round of the span that begins with FIRST, or 0 if none does. */
int picked_rounds_end(const Execution *execution, int first);

/* Stores that PICKS, which are WorkloadPicks, want COUNT rounds from FIRST on. */
gboolean picked_rounds_add(Execution *execution, const GArray *picks, int first, int count,
                           GError **error);

/* Runs what is missing of the span that begins with FIRST. TITLE goes before its progress. */
gboolean picked_rounds_run(Execution *execution, int first, const char *title, GError **error);
