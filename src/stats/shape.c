#include "stats/shape.h"

#include <math.h>

enum { LEAST_CLUSTER = 3 };

Shift shape_slope(const double *x, const double *y, size_t count)
{
    double mean_x = sample_mean(x, count), mean_y = sample_mean(y, count), xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        xx += (x[i] - mean_x) * (x[i] - mean_x);
        xy += (x[i] - mean_x) * (y[i] - mean_y);
        yy += (y[i] - mean_y) * (y[i] - mean_y);
    }
    double slope = xy / xx, freedom = (double)count - 2;
    return (Shift){slope, sqrt(fmax(0, yy - slope * xy) / freedom / xx), freedom};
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
