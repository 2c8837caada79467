/* Where a series changes its level. docs/method/history.md has the method. */
#pragma once

#include <glib.h>

enum { CHANGE_POINTS_LEAST_LEVEL = 4 /* points on either side of a step */ };

/* The index of the first value at each new level, as an array of guint in order. */
GArray *change_points_find(const double *values, guint count);

/* How far from its level a value must lie to be wild, in a series that may have steps. */
double change_points_wild_distance(const double *values, guint count);

/* The values less the first, with each wild one replaced by the median of those around it. */
double *change_points_tame(const double *values, guint count);
