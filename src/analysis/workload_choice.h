/* Which workloads to measure, going by the runs that traced a patch's lines through all of them. */
#pragma once

#include "model/results.h"

/* What measuring a workload that is an experiment costs, where a script costs 1. */
enum { EXPERIMENT_COST = 5 };

/*
 * The interned names of those that cover the changed lines best, the best first, and as many as
 * ROOM pays for. Of RUNS, only those that traced lines count.
 */
GPtrArray *workload_choice_rank(const GPtrArray *runs, int room);
