/* A line for each run, in panels that share the time axis: a colour a side, a dash a node. */
#pragma once

#include "reports/charts/drawing.h"

/* A chart for each case. Needs the runs' series. */
void charts_add_time(GPtrArray *charts, const Study *study);
