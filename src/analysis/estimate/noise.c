#include "analysis/estimate/noise.h"

#include <math.h>

/* Noise is lopsided if one side's variance is this many times the other's. */
#define LOPSIDED_RATIO 2.5

Spread noise_of_side(const Side *side, Scale scale)
{
    g_assert(side->sorted);
    return scale == SCALE_LOGARITHM ? side->of_logarithms
                                    : sample_spread(side->sorted, side_count(side));
}

Spread noise_of_differences(double *differences, guint count)
{
    sample_sort(differences, count);
    return sample_spread(differences, count);
}

double noise_per_run_of_side(const Side *side)
{
    g_autofree double *logarithms = g_new(double, side_count(side));
    for (guint i = 0; i < side_count(side); i++)
        logarithms[i] = log(side_observation(side, i)->value);
    return sample_deviation(logarithms, side_count(side));
}

/*
 * The noise is untrimmed, since ruling out a loss must cover stalls too. For paired runs it comes
 * from the differences, so that the drift which pairing cancels is not counted.
 */
double noise_per_run(const Comparison *comparison)
{
    if (comparison->scale != SCALE_LOGARITHM)
        return NAN;
    if (comparison->pairs || comparison->layouts || comparison->untrimmed_shift.lent_freedom > 0)
        return comparison->untrimmed_shift.error * sqrt(noise_runs_behind(comparison) / 2);
    double before = noise_per_run_of_side(comparison->baseline);
    double after = noise_per_run_of_side(comparison->candidate);
    return isnan(before) || isnan(after) ? fmax(before, after) : hypot(before, after) / G_SQRT2;
}

double noise_runs_behind(const Comparison *comparison)
{
    if (comparison->layouts && !comparison->pairs)
        return comparison->layouts;
    guint before = side_count(comparison->baseline), after = side_count(comparison->candidate);
    return comparison->pairs ? comparison->pairs : 2.0 * before * after / (before + after);
}

gboolean noise_is_lopsided(const Comparison *comparison)
{
    if (isnan(comparison->p) || !comparison_is_trimmed(comparison))
        return FALSE;
    double before = noise_of_side(comparison->baseline, comparison->scale).trimmed.variance *
                    side_count(comparison->baseline);
    double after = noise_of_side(comparison->candidate, comparison->scale).trimmed.variance *
                   side_count(comparison->candidate);
    return fmax(before, after) > LOPSIDED_RATIO * fmin(before, after);
}
