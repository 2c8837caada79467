/* Series that make up one benchmark, such as the queries of TPC-H, added up release by release. */
#pragma once

#include "analysis/history/history.h"

typedef struct {
    const char *member; /* the label that tells the series apart, or NULL if all labels do */
    GPtrArray *trends;  /* those that have every release of the suite, and so count */
    GPtrArray *left_out;
    Trend *mean;  /* the geometric mean of their medians */
    Trend *total; /* their sum; NULL unless they are durations */
} Suite;

/* The Suites among the series that HISTORY watches. Each has two series or more that count. */
GPtrArray *suites_new(const History *history);
