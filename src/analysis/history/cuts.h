/* Steps so large that they need no four points on either side. */
#pragma once

#include "analysis/history/trend.h"

/* Of the first COUNT points of TREND, whose logarithms are VALUES: guint indices, in order. */
GArray *cuts_find(const Trend *trend, const double *values, guint count, Criteria criteria);

/* Whether LINK is larger than anything that a machine's drift between two sessions explains. */
gboolean cuts_exceeds_drift(Shift link, Criteria criteria);

/* The link to the point at INDEX. If single runs leave it no error, it takes that of NOISE. */
Shift cuts_link(const Trend *trend, guint index, Shift noise);
