/* What a review makes of its traces. RUNS are all that it has stored, of which only traces count.
 */
#pragma once

#include "schedule/execution.h"

typedef struct {
    GPtrArray *counted, *timed; /* the interned names of workloads */
    GArray *added, *removed;    /* the changed CodeLines that no workload executed */
} ReviewChoice;

/* ROOM is as for workload_choice_rank(). */
ReviewChoice review_choose(const Execution *execution, const GPtrArray *runs, int room);
void review_choice_clear(ReviewChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewChoice, review_choice_clear)

/* Whether there is a changed function of which RUNS executed no changed line. */
gboolean review_misses_a_function(const GPtrArray *runs);
