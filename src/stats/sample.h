/* What one sample says by itself. Functions that take SORTED values need them ascending. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Makes GSL return NaN where it would abort. Call once, first. */
void stats_init(void);

void sample_sort(double *values, size_t count);

/* These give NaN for no values. */
double sample_median(const double *sorted, size_t count);
double sample_quantile(const double *sorted, size_t count, double fraction);
double sample_mean(const double *values, size_t count);
double sample_median_unsorted(const double *values, size_t count);

/* NaN for fewer than two values. */
double sample_deviation(const double *values, size_t count);

/* NaN unless every value is positive. */
double sample_geometric_mean(const double *values, size_t count);

typedef struct {
    double low, high;
    double confidence; /* the true coverage, as a fraction */
} MedianInterval;

/* The narrowest symmetric pair of order statistics that reaches CONFIDENCE, or else the range. */
MedianInterval sample_median_interval(const double *sorted, size_t count, double confidence);

/* A mean with its uncertainty. */
typedef struct {
    double mean;
    double variance; /* the squared standard error */
    double freedom;  /* degrees of freedom */
} Centre;

/* The number of values that trimming takes from each end. */
size_t sample_trimmed_count(size_t count);

/* The mean, trimmed if TRIM, with the standard error of the winsorised sample. COUNT >= 2. */
Centre sample_centre(const double *sorted, size_t count, bool trim);

/* The mean of a sample with its error, trimmed and not. */
typedef struct {
    Centre trimmed, whole;
} Spread;

Spread sample_spread(const double *sorted, size_t count);

/* How far from the median a value must lie before the sample's own noise cannot explain it. */
double sample_outlier_distance(const double *sorted, size_t count);
