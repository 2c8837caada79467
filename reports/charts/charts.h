/* The kinds of chart. Each adds to CHARTS as many as the study gives it data for. */
#pragma once

#include "reports/charts/gnuplot.h"
#include "reports/document/figures.h"

/* Those that suit the data, for a report. */
void charts_add_suitable(GPtrArray *charts, const Study *study);

/* Each variant's runs side by side, a chart for each panel. */
void charts_add_runs(GPtrArray *charts, const Study *study);

/* Every change with its interval, against a band for the margin. */
void charts_add_changes(GPtrArray *charts, const Study *study);

/* The same as text of at most WIDTH columns, without gnuplot. A WIDTH under 40 counts as 40. */
char *charts_ascii_changes(const Study *study, int width);

/* A metric against the numeric label with the most values, for each panel that has one. */
void charts_add_sweeps(GPtrArray *charts, const Study *study);

/* TPS, latency and replication lag over time, a chart for each case. Needs the runs' series. */
void charts_add_time(GPtrArray *charts, const Study *study);

/* Latency percentiles, a chart for each case and node. */
void charts_add_percentiles(GPtrArray *charts, const Study *study);

/* For the files that draw them. */

/* The ok runs of one case on one machine. */
typedef struct {
    const Labels *labels;
    const Machine *machine;
    GPtrArray *runs;
    double concern;
} ChartCase;

/* The cases that --where lets through, in order. */
GPtrArray *charts_cases(const Study *study);

/* ", with clients=4, on machine big", or as much of that as tells the case from the others. */
const char *charts_case_suffix(const Study *study, const ChartCase *one);

gboolean charts_wants_node(const Study *study, const ChartCase *one, const char *node);

/* The Chart.concern of the worst of COMPARISONS. */
double charts_concern(const GPtrArray *comparisons);

/* TEXT, printable, with its middle cut out if it is wider than WIDTH columns. */
const char *charts_shorten(const char *text, int width);

/* Sets the range of AXIS, 'x' or 'y', to hold LEAST to MOST: logarithmic if they are far apart. */
void charts_set_range(Chart *chart, char axis, double least, double most);

/* Titles the y axis with QUOTED text: above the plot in text, which cannot turn letters. */
void charts_title_y(Chart *chart, const char *quoted);

/* Grid lines at the TICS named, except in text, where they would hide the data. */
void charts_set_grid(Chart *chart, const char *tics);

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
