/* Differences between neighbours, which show a large step without any points round it. */
#pragma once

#include "stats/shift.h"

#include <glib.h>

/*
 * The size beyond which a jump between two of VALUES is none of the noise that the smaller jumps
 * show, or INFINITY if no jump stands out so. That noise is taken to be at least LEAST_NOISE. ALPHA
 * is about the share of series in which noise alone has such a jump.
 */
double jumps_limit(const double *values, guint count, double least_noise, double alpha);

/*
 * The standard error of one jump, estimated robustly from them all, in a Shift without an estimate.
 * NaN for few values.
 */
Shift jumps_noise(const double *values, guint count);
