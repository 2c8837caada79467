/* The kinds of chart. Each adds to CHARTS as many as the study gives it data for. */
#pragma once

#include "reports/charts/changes.h"

/* A chart for each case and node. */
void charts_add_percentiles(GPtrArray *charts, const Study *study);

/* A chart for each panel. */
void charts_add_runs(GPtrArray *charts, const Study *study);

/* A chart for each panel with several comparisons. */
void charts_add_heatmaps(GPtrArray *charts, const Study *study);
#define HEATMAP_ROOM ((PivotRoom){{[PIVOT_ROWS] = 40, [PIVOT_COLUMNS] = 12, [PIVOT_SHEETS] = 4}})

/* A chart for each panel that has a numeric label, along the one with the most values. */
void charts_add_sweeps(GPtrArray *charts, const Study *study);

/* A chart for each case. Needs the runs' series. */
void charts_add_time(GPtrArray *charts, const Study *study);

/* At most WIDTH columns, without gnuplot. A WIDTH under 40 counts as 40. */
char *charts_ascii_changes(const Study *study, int width);

/* Those that suit the data, for a report. */
void charts_add_suitable(GPtrArray *charts, const Study *study);
