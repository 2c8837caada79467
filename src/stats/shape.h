/* Patterns in a sample that independent noise would not make. */
#pragma once

#include "stats/shift.h"

/* The least-squares slope of Y on X. COUNT >= 3. NaN if X does not vary. */
Shift shape_slope(const double *x, const double *y, size_t count);

/*
 * The size of the lower of two clusters at least LEAST_GAP apart, or 0 if there is one cluster.
 * Each has three values or more.
 */
size_t shape_split(const double *sorted, size_t count, double least_gap);
