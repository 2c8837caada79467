/*
 * "Cuts" are steps so large that they show between two neighbours, without four points on either
 * side.
 */
#pragma once

#include "analysis/history/trend.h"

/*
 * The cuts among the first COUNT points of TREND, whose logarithms are VALUES, as rising guint
 * indices.
 */
GArray *cuts_find(const Trend *trend, const double *values, guint count, Criteria criteria);

/* Whether LINK is larger than anything that a machine's drift between two sessions explains. */
gboolean cuts_exceeds_drift(Shift link, Criteria criteria);

/*
 * The shift from the point before INDEX to that point. If single runs give it no standard error, it
 * takes that of NOISE.
 */
Shift cuts_link(const Trend *trend, guint index, Shift noise);
