/*
 * Rounds of some picked workloads. What was picked is stored as the jobs' RoundSpans, so that
 * --resume goes on with the same.
 *
 * rounds.c takes one block after another, as far as a verdict needs, to share each block's set-up.
 * Here set-ups are cheap and links are dear, so all blocks have a round, in one layout, before any
 * has the next.
 */
#pragma once

#include "schedule/execution.h"

/* The last round of the RoundSpan that contains ROUND, or 0 if none does. */
int picked_rounds_end(const Execution *execution, int round);

/* Stores that PICKS, which are WorkloadPicks, want COUNT rounds from FIRST on. */
gboolean picked_rounds_add(Execution *execution, const GArray *picks, int first, int count,
                           GError **error);

/* Runs what is missing of the rounds FIRST to LAST. TITLE goes before their progress. */
gboolean picked_rounds_run(Execution *execution, int first, int last, const char *title,
                           GError **error);
