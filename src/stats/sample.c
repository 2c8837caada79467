#include "stats/sample.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { LEAST_COUNT_TO_TRIM = 8, FEW_VALUES = 16 };

void stats_init(void)
{
    gsl_set_error_handler_off();
}

void sample_sort(double *values, size_t count)
{
    if (count > FEW_VALUES) {
        gsl_sort(values, 1, count);
        return;
    }
    /* A large study sorts many thousand sides, and for so few runs this is twice as fast. */
    for (size_t i = 1; i < count; i++) {
        double value = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

double sample_median(const double *sorted, size_t count)
{
    return count ? gsl_stats_median_from_sorted_data(sorted, 1, count) : NAN;
}

double sample_quantile(const double *sorted, size_t count, double fraction)
{
    return count ? gsl_stats_quantile_from_sorted_data(sorted, 1, count, fraction) : NAN;
}

double sample_mean(const double *values, size_t count)
{
    return count ? gsl_stats_mean(values, 1, count) : NAN;
}

double sample_median_unsorted(const double *values, size_t count)
{
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);
    return count ? gsl_stats_median(copy, 1, count) : NAN;
}

double sample_deviation(const double *values, size_t count)
{
    return count >= 2 ? gsl_stats_sd(values, 1, count) : NAN;
}

double sample_geometric_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] > 0 ? log(values[i]) : NAN;
    return count ? exp(sum / count) : NAN;
}

/* An estimate of the standard deviation that a minority of wild values does not move. */
static double robust_deviation(const double *sorted, size_t count)
{
    g_autofree double *work = g_new(double, count);
    return count >= 2 ? gsl_stats_Sn_from_sorted_data(sorted, 1, count, work) : NAN;
}

/* The chance that the median lies between the values SKIPPED places in from each end. */
static double coverage(size_t skipped, size_t count)
{
    return 1 - 2 * gsl_cdf_binomial_P(skipped, 0.5, count);
}

typedef struct {
    size_t count, skipped;
    double wanted, coverage;
} Ranks;

static Ranks median_ranks(size_t count, double confidence)
{
    size_t skipped = 0, too_many = count / 2;
    while (skipped + 1 < too_many) {
        size_t middle = (skipped + too_many) / 2;
        if (coverage(middle, count) >= confidence)
            skipped = middle;
        else
            too_many = middle;
    }
    /* The range's coverage is a round number, which the general formula misses by an ulp. */
    return (Ranks){count, skipped, confidence,
                   skipped ? coverage(skipped, count) : 1 - pow(0.5, count - 1.0)};
}

MedianInterval sample_median_interval(const double *sorted, size_t count, double confidence)
{
    g_assert(count > 0);
    /*
     * The ranks are cached, since they are costly and the samples of a study mostly have one size.
     */
    static _Thread_local Ranks known[16];
    Ranks *ranks = &known[count % G_N_ELEMENTS(known)];
    if (ranks->count != count || ranks->wanted != confidence)
        *ranks = median_ranks(count, confidence);
    return (MedianInterval){.low = sorted[ranks->skipped],
                            .high = sorted[count - 1 - ranks->skipped],
                            .confidence = ranks->coverage};
}

size_t sample_trimmed_count(size_t count)
{
    return count >= LEAST_COUNT_TO_TRIM ? count / 5 : 0;
}

Centre sample_centre(const double *sorted, size_t count, bool trim)
{
    g_assert(count >= 2);
    size_t cut = trim ? sample_trimmed_count(count) : 0, kept = count - 2 * cut;
    const double *middle = sorted + cut;
    double least = middle[0], greatest = middle[kept - 1];
    if (least == greatest)
        return (Centre){.mean = least, .variance = 0, .freedom = kept - 1.0};

    /* GSL's mean divides at every value, in long double, which slows a large comparison. */
    double excess = 0;
    for (size_t i = 0; i < kept; i++)
        excess += middle[i] - least;
    double mean = least + excess / kept;
    double winsorised_mean = (kept * mean + cut * (least + greatest)) / count;
    double squares = gsl_stats_tss_m(middle, 1, kept, winsorised_mean) +
                     cut * (pow(least - winsorised_mean, 2) + pow(greatest - winsorised_mean, 2));
    return (Centre){
        .mean = mean, .variance = squares / (kept * (kept - 1.0)), .freedom = kept - 1.0};
}

Spread sample_spread(const double *sorted, size_t count)
{
    Centre whole = sample_centre(sorted, count, false);
    return (Spread){.trimmed =
                        sample_trimmed_count(count) ? sample_centre(sorted, count, true) : whole,
                    .whole = whole};
}

double sample_outlier_distance(const double *sorted, size_t count)
{
    if (count < 3)
        return INFINITY;
    /*
     * A few values say little about their noise, so the multiple grows as they get fewer. This
     * curve keeps false alarms on normal noise under one sample in a hundred from five values up.
     */
    return (5 + 60 / pow(count - 2.0, 1.5)) * robust_deviation(sorted, count);
}
