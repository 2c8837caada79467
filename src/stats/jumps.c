#include "stats/jumps.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { LEAST_QUIET_JUMPS = 2, LEAST_JUMPS_FOR_MEDIAN = 5 };

/*
 * No limit is lower than this many deviations, so the costly quantile is not needed for smaller
 * jumps.
 */
static const double LEAST_DEVIATIONS = 3;

/* The efficiency of the median absolute deviation, relative to the standard deviation. */
static const double WORTH_TO_MEDIAN = 0.37;

static double *sorted_sizes(const double *values, guint jumps)
{
    double *sizes = g_new(double, jumps);
    for (guint i = 0; i < jumps; i++)
        sizes[i] = fabs(values[i + 1] - values[i]);
    sample_sort(sizes, jumps);
    return sizes;
}

/*
 * Each jump from the median size up is tested against only the smaller ones, so that several large
 * jumps cannot hide each other.
 */
double jumps_limit(const double *values, guint count, double least_noise, double alpha)
{
    if (count < LEAST_QUIET_JUMPS + 2)
        return INFINITY;
    guint jumps = count - 1;
    g_autofree double *sizes = sorted_sizes(values, jumps);
    double squares = 0;
    for (guint quiet = 1; quiet < jumps; quiet++) {
        squares += sizes[quiet - 1] * sizes[quiet - 1];
        double deviation = fmax(sqrt(squares / quiet), least_noise);
        if (quiet < LEAST_QUIET_JUMPS || 2 * quiet < jumps ||
            sizes[quiet] <= LEAST_DEVIATIONS * deviation)
            continue;
        double limit = deviation * gsl_cdf_tdist_Qinv(alpha / 2 / jumps, quiet);
        if (sizes[quiet] > limit)
            return limit;
    }
    return INFINITY;
}

Shift jumps_noise(const double *values, guint count)
{
    if (count <= LEAST_JUMPS_FOR_MEDIAN)
        return (Shift){.error = NAN, .freedom = NAN};
    g_autofree double *sizes = sorted_sizes(values, count - 1);
    return (Shift){.error = sample_median(sizes, count - 1) / gsl_cdf_ugaussian_Pinv(0.75),
                   .freedom = WORTH_TO_MEDIAN * (count - 1)};
}
