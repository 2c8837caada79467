/* Every run as a dot, a row for each case, with a bar at each variant's median. */
#pragma once

#include "reports/charts/drawing.h"

/* A chart for each panel. */
void charts_add_runs(GPtrArray *charts, const Study *study);
