/*
 * How values are spread within runs, as rising doubles: the points of a series, or without a
 * series' metric the latency of the transactions at each of LATENCY_PERCENTILES.
 */
#pragma once

#include "model/results.h"

/* NULL if the run has no such thing. */
GArray *distribution_of_run(const Run *run, const Metric *metric, const char *node);

/* Of one or more such RUNS. Points are pooled. Percentiles cannot be, so each has its median. */
GArray *distribution_of_all(const GPtrArray *runs, const Metric *metric);
