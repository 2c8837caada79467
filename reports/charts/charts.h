/* The kinds of chart. Each adds to CHARTS as many as the study gives it data for. */
#pragma once

#include "reports/charts/changes.h"

/* A chart for each case and node. */
void charts_add_percentiles(GPtrArray *charts, const Study *study);

/* For each case and node, a chart for the transactions' latencies and one for each series. */
void charts_add_cdfs(GPtrArray *charts, const Study *study);

/* The same, without a series of which no run has so many points. */
void charts_add_cdfs_from(GPtrArray *charts, const Study *study, guint least_points);

/* A chart for each panel. */
void charts_add_runs(GPtrArray *charts, const Study *study);

/* A chart for each panel with several comparisons; more if it is too large for a screen. */
void charts_add_heatmaps(GPtrArray *charts, const Study *study);

/* For a heat map as text. */
#define HEATMAP_ROOM ((PivotRoom){{[PIVOT_ROWS] = 40, [PIVOT_COLUMNS] = 12, [PIVOT_SHEETS] = 4}})

/* A chart for each set of cases that differ in one numeric label, and in nothing else. */
void charts_add_sweeps(GPtrArray *charts, const Study *study);

/* A chart for each case. Needs the runs' series. */
void charts_add_time(GPtrArray *charts, const Study *study);

/* At most WIDTH columns, without gnuplot. A WIDTH under 40 counts as 40. */
char *charts_ascii_changes(const Study *study, int width);

/* Those that suit the data, for a report. */
void charts_add_suitable(GPtrArray *charts, const Study *study);
