/*
 * How values are spread within runs, as a rising array of doubles. Given a series' metric, they are
 * the values of its points. Otherwise they are the transactions' latencies at each of
 * LATENCY_PERCENTILES.
 */
#pragma once

#include "model/results.h"

/* NULL if the run has no such thing. */
GArray *distribution_of_run(const Run *run, const Metric *metric, const char *node);

/*
 * Joins the distributions of one or more RUNS. Points are pooled. Percentiles cannot be, so each
 * becomes its median over the runs.
 */
GArray *distribution_of_all(const GPtrArray *runs, const Metric *metric);
