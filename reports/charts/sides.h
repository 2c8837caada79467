/* Telling the sides apart: each keeps its colour and shape in every chart, and has its name. */
#pragma once

#include "reports/charts/drawing.h"

/* As a table calls it, but with the keys of --by, which a chart has no column titles for. */
const char *charts_side_name(const Study *study, const char *side);

/* The same among the words of a title, where a name such as "on" needs quotes. */
const char *charts_side_in_title(const Study *study, const char *side);

/* Whether COUNT sides are more than colours and a key can tell apart. */
gboolean charts_are_crowded(guint count);

/* The pixels that a key below the plot needs for SIDES, beyond its first line. */
int charts_key_height(const Study *study, const GPtrArray *sides);

/* "with lines ..." for the line of a side. Among many, its shape is repeated along the line. */
const char *charts_side_line(Chart *chart, const Study *study, const char *side, guint count);

/* Where the line of a side ends, in the terms of the axes. */
typedef struct {
    const char *side;
    double x, y;
} LineEnd;

/* The height that a chart needs, if not its USUAL one, to name COUNT lines at their ends. */
int charts_height_for_names(int usual, guint count);

/* If ENDS, which it sorts, are crowded: names each at the right of the plot, in place of a key. */
void charts_name_lines(Chart *chart, const Study *study, GArray *ends);
