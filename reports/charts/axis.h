/* The range and the tics of an axis of values, whoever draws it. */
#pragma once

#include "base/number.h"

/* Up to this ratio of its ends, a logarithmic axis has too few powers of ten to be read by. */
enum { AXIS_WIDEST_FINE_RANGE = 2000 };

enum { AXIS_MOST_TICS = 8 };

typedef struct {
    double low, high;
    gboolean is_logarithmic;
} AxisRange;

/* Holds LEAST to MOST with some room. It is logarithmic if they are far apart. */
AxisRange axis_range(double least, double most);

/* Where VALUE lies, from 0 at the low end to 1. */
double axis_share(AxisRange range, double value);

gboolean axis_has_millions(AxisRange range);

typedef struct {
    guint count;
    double values[AXIS_MOST_TICS];
    NumberText labels[AXIS_MOST_TICS]; /* "0.5", "12000", "20.5 million" */
} AxisTics;

AxisTics axis_tics(AxisRange range);
