/* A metric against a numeric label: a line through the medians, their intervals, and every run. */
#pragma once

#include "reports/charts/drawing.h"

/* A chart for each panel that has a numeric label, along the one with the most values. */
void charts_add_sweeps(GPtrArray *charts, const Study *study);
