/* The kinds of chart. Each adds to CHARTS as many as the study gives it data for. */
#pragma once

#include "reports/figures.h"
#include "reports/gnuplot.h"

/* Those that suit the data, for a report. */
void charts_add_suitable(GPtrArray *charts, const Study *study);

/* Each variant's runs side by side, a chart for each panel. */
void charts_add_runs(GPtrArray *charts, const Study *study);

/* For the files that draw them. */

enum { CHART_WIDTH = 900, CHART_MOST_ROWS = 60 };

/* A name for a chart of PANEL that no other in CHARTS has. */
const char *charts_unused_name(const GPtrArray *charts, const char *kind, const Panel *panel);

/* The index that fixes a side's colour. */
guint charts_side_index(const Study *study, const char *side);

/* TEXT, cut to a length that leaves room for the data, quoted as a tic label. */
const char *charts_tic(const char *text);

/* The clause that names SIDE in the key. */
const char *charts_key(const char *side);

/* The quoted title of an axis: "latency, in ms (lower is better)". */
const char *charts_axis_title(const Metric *metric, DisplayUnit unit);

/* Labels the rows 0, 1, ... of a chart that reads downwards. */
void charts_label_rows(Chart *chart, const GPtrArray *labels);
