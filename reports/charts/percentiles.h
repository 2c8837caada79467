/* Latency at each percentile: a line through each variant's medians, and every run. */
#pragma once

#include "reports/charts/drawing.h"

/* A chart for each case and node. */
void charts_add_percentiles(GPtrArray *charts, const Study *study);
