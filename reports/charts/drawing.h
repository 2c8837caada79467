/* Names, titles, axes and grids, so that all kinds of chart look alike. */
#pragma once

#include "reports/charts/gnuplot.h"
#include "reports/document/figures.h"

/* TEXT, printable, with its middle cut out if it is wider than WIDTH columns. */
const char *charts_shorten(const char *text, int width);

/* The same, but where that would make it look like another of ALL, it keeps what differs. */
const char *charts_shorten_among(const char *text, const GPtrArray *all, int width);

/* The width of printable TEXT, or a little more, in the widest of the usual fonts. */
int charts_pixels(const char *text);

/*
 * Sets AXIS, 'x' or 'y', to hold the values LEAST to MOST of METRIC, which are plotted in UNIT. It
 * is logarithmic if they are far apart. Returns its quoted title.
 */
const char *charts_set_axis(Chart *chart, char axis, const Metric *metric, DisplayUnit unit,
                            double least, double most);

/* Titles the y axis with QUOTED text: above the plot in text, which cannot turn letters. */
void charts_title_y(Chart *chart, const char *quoted);

/* Grid lines at the TICS named, except in text, where they would hide the data. */
void charts_set_grid(Chart *chart, const char *tics);

enum { CHART_WIDTH = 900, CHART_MOST_ROWS = 60 };

/* Adds a chart to CHARTS, with a name of its own made of KIND and any PANEL, and this title. */
Chart *charts_start(GPtrArray *charts, const char *kind, const Panel *panel, int height,
                    const char *format, ...) G_GNUC_PRINTF(5, 6);
Chart *charts_start_wide(GPtrArray *charts, const char *kind, const Panel *panel, int width,
                         int height, const char *title);

/* The index that fixes a side's colour. */
guint charts_side_index(const Study *study, const char *side);

/* TEXT, cut to a length that leaves room for the data, quoted as a tic label. */
const char *charts_tic(Chart *chart, const char *text);
const char *charts_tic_among(Chart *chart, const char *text, const GPtrArray *all);

/* The clause that names SIDE in the key. */
const char *charts_key(Chart *chart, const char *side);

/* Labels the rows 0, 1, ... of a chart that reads downwards. */
void charts_label_rows(Chart *chart, const GPtrArray *labels);
