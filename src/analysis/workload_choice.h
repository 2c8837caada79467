/* Which workloads to measure, going by the runs that traced a patch's lines through all of them. */
#pragma once

#include "model/results.h"

/* What measuring a workload that is an experiment costs, where a script costs 1. */
enum { EXPERIMENT_COST = 5 };

/*
 * The interned names of the workloads that best cover the changed lines, the best first, until
 * their costs use up ROOM. Of RUNS, only those that traced lines count.
 */
GPtrArray *workload_choice_rank(const GPtrArray *runs, int room);
