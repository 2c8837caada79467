/* Every change as a dot on its interval, a row each, with the side of the loss shaded. */
#pragma once

#include "reports/charts/drawing.h"

void charts_add_changes(GPtrArray *charts, const Study *study);

/* The rest is shared with the ASCII form. */

/* Percentages along a line, from 0 at its left end to 1 at its right. */
typedef struct {
    gboolean is_compressed; /* logarithmic far from zero, so that 12507x leaves room for 5% */
    double least, most;     /* in percent */
    const Metric *metric;   /* whose words suit every panel, or NULL */
} ChangeAxis;

ChangeAxis change_axis(const Study *study);

/* Where PERCENT is; the nearer end if it is off the axis; NaN for NaN. */
double change_axis_place(ChangeAxis axis, double percent);

/* Round percentages, as doubles, whose places are at least GAP apart. */
GArray *change_axis_tics(ChangeAxis axis, double gap);
const char *change_tic_text(ChangeAxis axis, double percent);

/* NaN for an invalid comparison, whose change would be read as a gain or a loss. */
double change_to_draw(const Comparison *comparison);

gboolean change_has_interval(const Comparison *comparison);

/* What tells a comparison from the others of its panel; "" if there are none. */
const char *change_label(const Study *study, const Panel *panel, const Comparison *comparison);

/* With the labels that it has fixed and other panels have not. */
const char *change_panel_name(const Study *study, const Panel *panel);

/* "Change from head to patched, with 95% intervals" */
const char *change_title(const Study *study);
