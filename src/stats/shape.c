#include "stats/shape.h"

#include <glib.h>
#include <gsl/gsl_fit.h>
#include <math.h>

enum { LEAST_CLUSTER = 3 };

Shift shape_slope(const double *x, const double *y, size_t count)
{
    g_assert(count >= 3);
    double intercept, slope, intercept_variance, covariance, variance, squares;
    gsl_fit_linear(x, 1, y, 1, count, &intercept, &slope, &intercept_variance, &covariance,
                   &variance, &squares);
    return (Shift){.estimate = slope, .error = sqrt(variance), .freedom = (double)count - 2};
}

size_t shape_split(const double *sorted, size_t count, double least_gap)
{
    size_t split = 0;
    double gap = least_gap;
    for (size_t i = LEAST_CLUSTER; i + LEAST_CLUSTER <= count; i++)
        if (sorted[i] - sorted[i - 1] > gap) {
            gap = sorted[i] - sorted[i - 1];
            split = i;
        }
    if (!split)
        return 0;
    /* Few values fall into groups by chance, so the multiple grows as they get fewer. */
    double spread =
        fmax(sample_deviation(sorted, split), sample_deviation(sorted + split, count - split));
    return gap > (3 + 20 / ((double)count - 4)) * spread ? split : 0;
}
