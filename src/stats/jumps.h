/*
 * Jumps are the differences between neighbouring values. They show a large step even where too few
 * points lie on either side to form a level.
 */
#pragma once

#include "stats/shift.h"

#include <glib.h>

/*
 * The size above which a jump in VALUES is too large for the noise that the smaller jumps show, or
 * INFINITY if no jump is. That noise is taken to be at least LEAST_NOISE. ALPHA is roughly the
 * share of series in which noise alone makes such a jump.
 */
double jumps_limit(const double *values, guint count, double least_noise, double alpha);

/*
 * The standard error of one jump, estimated robustly from them all, in a Shift without an estimate.
 * NaN for few values.
 */
Shift jumps_noise(const double *values, guint count);
