/* Changes in percent. */
#pragma once

#include <float.h>
#include <math.h>

/* For ranking: a halving is as far as a doubling, a fall to zero is furthest, and NaN is 0. */
static inline double percent_distance(double percent)
{
    if (isnan(percent))
        return 0;
    return percent > -100 ? fabs(log1p(percent / 100)) : DBL_MAX;
}
