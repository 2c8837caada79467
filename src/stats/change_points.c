#include "stats/change_points.h"

#include "stats/sample.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { MEDIAN_REACH = 4 /* points on each side */, SHORT_SERIES = 200 };

static const double WILD_DEVIATIONS = 4.5, COST_OF_STEP = 2.6, PENALTY_GROWTH = 1.3;

/*
 * The share of the sum of squares that floating-point error can leave, in a series without noise.
 */
static const double ROUNDING = 1e-16;

/* A robust standard deviation. Differences between neighbours show the noise without the steps. */
static double noise_of(const double *values, guint count)
{
    g_autofree double *jumps = g_new(double, count - 1);
    for (guint i = 1; i < count; i++)
        jumps[i - 1] = fabs(values[i] - values[i - 1]);
    double deviation = gsl_stats_median(jumps, 1, count - 1) / gsl_cdf_ugaussian_Pinv(0.75);
    /*
     * With coarsely rounded values most jumps are zero although there is noise, so the mean is
     * used.
     */
    if (deviation == 0)
        deviation = gsl_stats_mean(jumps, 1, count - 1) * sqrt(G_PI / 2);
    return deviation / G_SQRT2;
}

double change_points_wild_distance(const double *values, guint count)
{
    /*
     * The distance is larger for a short series, since a few values say little about their noise.
     */
    return count < 3 ? INFINITY : WILD_DEVIATIONS * (1 + 10.0 / count) * noise_of(values, count);
}

double *change_points_tame(const double *values, guint count)
{
    double distance = change_points_wild_distance(values, count), *tamed = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        guint first = i > MEDIAN_REACH ? i - MEDIAN_REACH : 0,
              end = MIN(i + MEDIAN_REACH + 1, count);
        double median = sample_median_unsorted(values + first, end - first);
        tamed[i] = (fabs(values[i] - median) > distance ? median : values[i]) - values[0];
    }
    return tamed;
}

typedef struct {
    const double *values;
    double *sums; /* of the values before each index */
    guint count;
    double squares; /* of the values about their mean */
    double noise;   /* a standard deviation */
    GArray *starts; /* guint: 0, each step, and COUNT */
} Search;

#define START(search, index) g_array_index((search)->starts, guint, index)

/* How much a step AT takes off the squares of the values from FIRST up to END. */
static double gain_of(const Search *search, guint first, guint at, guint end)
{
    const double *sums = search->sums;
    double length = end - first, before = at - first;
    double excess = sums[at] - sums[first] - before * (sums[end] - sums[first]) / length;
    return excess * excess * length / (before * (length - before));
}

static guint best_split(const Search *search, guint first, guint end, double *gain)
{
    guint best = first + CHANGE_POINTS_LEAST_LEVEL;
    *gain = 0;
    for (guint at = best; at + CHANGE_POINTS_LEAST_LEVEL <= end; at++) {
        double here = gain_of(search, first, at, end);
        if (here > *gain) {
            *gain = here;
            best = at;
        }
    }
    return best;
}

/*
 * A small step fits several places almost equally well, and the very best of them is often at the
 * edge of that group. The median of the likelihood over the places misses by less.
 */
static guint likely_split(const Search *search, guint first, guint end)
{
    double best_gain, variance = search->noise * search->noise, total = 0;
    guint best = best_split(search, first, end, &best_gain);
    if (variance == 0)
        return best;
    g_autofree double *sums = g_new(double, end - first);
    for (guint at = first + CHANGE_POINTS_LEAST_LEVEL; at + CHANGE_POINTS_LEAST_LEVEL <= end; at++)
        sums[at - first] = total +=
            exp((gain_of(search, first, at, end) - best_gain) / (2 * variance));
    for (guint at = first + CHANGE_POINTS_LEAST_LEVEL; at + CHANGE_POINTS_LEAST_LEVEL <= end; at++)
        if (sums[at - first] >= total / 2)
            return at;
    return best;
}

/*
 * Moves each step to its best place between its neighbours, and drops it if it gains no more than
 * PENALTY there. Returns the least gain of those that stay.
 */
static double sweep(Search *search, double penalty)
{
    double least = INFINITY;
    guint kept = 1;
    for (guint i = 1; i + 1 < search->starts->len; i++) {
        double gain;
        guint at = best_split(search, START(search, kept - 1), START(search, i + 1), &gain);
        if (gain > penalty) {
            START(search, kept++) = at;
            least = fmin(least, gain);
        }
    }
    START(search, kept++) = search->count;
    g_array_set_size(search->starts, kept);
    return least;
}

/*
 * A penalised fit, of which lower is better. The part of each residual that the one before predicts
 * is taken out first, or slowly wandering noise would be fitted with steps.
 */
static double score(const Search *search)
{
    double squares = 0, products = 0, last = 0;
    for (guint level = 0; level + 1 < search->starts->len; level++) {
        guint first = START(search, level), end = START(search, level + 1);
        double mean = (search->sums[end] - search->sums[first]) / (end - first);
        for (guint i = first; i < end; i++) {
            double residual = search->values[i] - mean;
            squares += residual * residual;
            products += residual * last;
            last = residual;
        }
    }
    double correlation = products > 0 ? products / squares : 0;
    double unexplained = squares * (1 - correlation * correlation);
    /*
     * A step costs at least as much as in a series of SHORT_SERIES points, or a short series would
     * get too many steps.
     */
    return search->count * log(unexplained + ROUNDING * search->squares + G_MINDOUBLE) +
           COST_OF_STEP * log(MAX(search->count, SHORT_SERIES)) * (search->starts->len - 2);
}

/*
 * A change in the last few points is too short for a level, so the search would pad it with older
 * points and place the step too early. That shows in INNER, the level's point nearest the step,
 * being closer to the OTHER level. The same holds at the start of the series.
 */
static gboolean borrows_points(const double *level, double inner, const double *other, guint count)
{
    return fabs(inner - sample_median_unsorted(other, count)) <
           fabs(inner - sample_median_unsorted(level, CHANGE_POINTS_LEAST_LEVEL));
}

static void drop_steps_at_the_ends(GArray *starts, const double *values)
{
    const guint *at = &g_array_index(starts, guint, starts->len - 2);
    if (starts->len > 2 && at[1] - at[0] == CHANGE_POINTS_LEAST_LEVEL &&
        borrows_points(values + *at, values[*at], values + at[-1], *at - at[-1]))
        g_array_remove_index(starts, starts->len - 2);
    at = &g_array_index(starts, guint, 1);
    if (starts->len > 2 && *at == CHANGE_POINTS_LEAST_LEVEL &&
        borrows_points(values, values[*at - 1], values + *at, at[1] - *at))
        g_array_remove_index(starts, 1);
}

/*
 * Starts with a step every few points and thins them out under a rising penalty, keeping the best
 * set on the way. Each sweep is linear, and their number does not grow with the series.
 */
static GArray *search_penalties(Search *search)
{
    GArray *best = NULL;
    double best_score = INFINITY;
    /* No step worth having gains less than the variance of the noise. */
    double penalty = search->noise * search->noise;
    do {
        sweep(search, penalty);
        double least_gain = sweep(search, penalty), now = score(search);
        if (!best || now < best_score) {
            best_score = now;
            g_clear_pointer(&best, g_array_unref);
            best = g_array_copy(search->starts);
        }
        penalty = fmax(least_gain, penalty * PENALTY_GROWTH);
    } while (search->starts->len > 2);
    return best;
}

GArray *change_points_find(const double *values, guint count)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(guint));
    if (count < 2 * CHANGE_POINTS_LEAST_LEVEL)
        return g_steal_pointer(&starts);
    g_autofree double *tamed = change_points_tame(values, count);
    g_autofree double *sums = g_new0(double, count + 1);
    for (guint i = 0; i < count; i++)
        sums[i + 1] = sums[i] + tamed[i];
    for (guint at = 0; at + CHANGE_POINTS_LEAST_LEVEL <= count; at += CHANGE_POINTS_LEAST_LEVEL)
        g_array_append_val(starts, at);
    g_array_append_val(starts, count);

    Search search = {.values = tamed,
                     .sums = sums,
                     .count = count,
                     .squares = gsl_stats_tss(tamed, 1, count),
                     .noise = noise_of(values, count),
                     .starts = starts};
    GArray *best = search_penalties(&search);
    guint *at = &g_array_index(best, guint, 0);
    for (guint i = 1; i + 1 < best->len; i++)
        at[i] = likely_split(&search, at[i - 1], at[i + 1]);
    drop_steps_at_the_ends(best, values);
    return g_array_remove_index(g_array_set_size(best, best->len - 1), 0);
}
