#include "stats/levels.h"

#include "stats/change_points.h"

#include <math.h>

static const double MOST_CORRELATION = 0.95;

typedef struct {
    double wild_distance;
    double squares, products;
} Residuals;

static Level fit_level(const double *values, guint count, Residuals *residuals)
{
    double median = sample_median_unsorted(values, count);
    g_autofree double *kept = g_new(double, count);
    guint length = 0;
    for (guint i = 0; i < count; i++)
        if (fabs(values[i] - median) <= residuals->wild_distance)
            kept[length++] = values[i];
    if (length == 0)
        return (Level){.mean = median, .count = 1};
    double mean = sample_mean(kept, length);
    for (guint i = 0; i < length; i++) {
        residuals->squares += (kept[i] - mean) * (kept[i] - mean);
        residuals->products += i ? (kept[i] - mean) * (kept[i - 1] - mean) : 0;
    }
    return (Level){.mean = mean, .count = length};
}

Levels levels_fit(const double *values, guint count, const GArray *steps)
{
    g_assert(count > 0);
    Levels levels = {.levels = g_new(Level, steps->len + 1), .count = steps->len + 1};
    Residuals residuals = {.wild_distance = change_points_wild_distance(values, count)};
    for (guint i = 0, first = 0; i < levels.count; i++) {
        guint end = i < steps->len ? g_array_index(steps, guint, i) : count;
        levels.levels[i] = fit_level(values + first, end - first, &residuals);
        levels.freedom += levels.levels[i].count - 1;
        first = end;
    }
    levels.variance = levels.freedom > 0 ? residuals.squares / levels.freedom : NAN;
    if (residuals.products > 0)
        levels.correlation = fmin(residuals.products / residuals.squares, MOST_CORRELATION);
    return levels;
}

void levels_clear(Levels *levels)
{
    g_clear_pointer(&levels->levels, g_free);
}

/* Correlated values repeat each other, so they count as fewer, though never as less than one. */
static double variance_of_mean(const Levels *levels, guint index)
{
    double worth = (1 - levels->correlation) / (1 + levels->correlation);
    return levels->variance / fmax(levels->levels[index].count * worth, 1);
}

static double freedom(const Levels *levels)
{
    double square = levels->correlation * levels->correlation;
    return fmax(levels->freedom * (1 - square) / (1 + square), 1);
}

Shift levels_step(const Levels *levels, guint index)
{
    return (Shift){.estimate = levels->levels[index + 1].mean - levels->levels[index].mean,
                   .error =
                       sqrt(variance_of_mean(levels, index) + variance_of_mean(levels, index + 1)),
                   .freedom = freedom(levels)};
}

Shift levels_surprise(const Levels *levels, double value)
{
    guint last = levels->count - 1;
    return (Shift){.estimate = value - levels->levels[last].mean,
                   .error = sqrt(levels->variance + variance_of_mean(levels, last)),
                   .freedom = freedom(levels)};
}
