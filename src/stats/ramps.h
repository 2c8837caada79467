/* Slopes in a series, which a search for flat levels takes for flights of steps. */
#pragma once

#include "stats/shift.h"

#include <glib.h>

enum { RAMP_LEAST_LENGTH = 6 /* in jumps between neighbours */ };

typedef struct {
    guint from, to; /* the last value at the old level, and the first at the new */
    Shift total;
} Ramp;

/*
 * The Ramps in VALUES, in order. STEPS is as change_points_find() gives it, and loses those that a
 * ramp explains.
 */
GArray *ramps_find(const double *values, guint count, GArray *steps);

/* How far all the RAMPS have moved the series by INDEX. */
double ramps_offset(const GArray *ramps, guint index);
