#include "analysis/estimate/rounding.h"

#include "stats/ticks.h"

#include <math.h>
#include <string.h>

/*
 * This slack keeps a difference of exactly one step from exceeding one step through floating-point
 * error.
 */
#define ALLOWANCE (1 + 1e-9)

static Ticks find_ticks(const Comparison *comparison)
{
    const Side *a = comparison->baseline, *b = comparison->candidate;
    guint count = side_count(a) + side_count(b);
    g_autofree double *values = g_new(double, count);
    memcpy(values, a->sorted, side_count(a) * sizeof *values);
    memcpy(values + side_count(a), b->sorted, side_count(b) * sizeof *values);
    sample_sort(values, count);
    return ticks_find(values, count, metric_is_rate(comparison->subject.metric));
}

/* The bias of the COUNT whole NUMBERS, which it sorts, on the scale of the test at LEVEL. */
static double bias_of(double *numbers, guint count, gboolean trim, Ticks ticks, Scale scale,
                      double level)
{
    sample_sort(numbers, count);
    size_t cut = trim ? sample_trimmed_count(count) : 0;
    double bias = ALLOWANCE * ticks_bias(numbers + cut, count - 2 * cut);
    return scale == SCALE_LOGARITHM ? -log1p(-bias / ticks_count(ticks, level)) : bias * ticks.step;
}

static double bias_of_side(const Side *side, gboolean trim, Ticks ticks, Scale scale)
{
    g_autofree double *numbers = g_new(double, side_count(side));
    for (guint i = 0; i < side_count(side); i++)
        numbers[i] = ticks_count(ticks, side->sorted[i]);
    return bias_of(numbers, side_count(side), trim, ticks, scale, side->median);
}

/* Drift can spread each side over many steps, and still leave every round's difference the same. */
static double bias_of_pairs(const Comparison *comparison, const RoundPair *pairs, gboolean trim,
                            Ticks ticks)
{
    g_autofree double *numbers = g_new(double, comparison->pairs);
    for (guint i = 0; i < comparison->pairs; i++)
        numbers[i] = ticks_count(ticks, pairs[i].after) - ticks_count(ticks, pairs[i].before);
    return bias_of(numbers, comparison->pairs, trim, ticks, comparison->scale,
                   comparison->baseline->median);
}

static double rounding_of(const Comparison *comparison, const RoundPair *pairs, gboolean trim,
                          Ticks ticks)
{
    double of_sides = bias_of_side(comparison->baseline, trim, ticks, comparison->scale) +
                      bias_of_side(comparison->candidate, trim, ticks, comparison->scale);
    if (!comparison->pairs)
        return of_sides;
    return fmax(of_sides, bias_of_pairs(comparison, pairs, trim, ticks));
}

static gboolean has_tie(const Side *side)
{
    for (guint i = 1; i < side_count(side); i++)
        if (side->sorted[i] == side->sorted[i - 1])
            return TRUE;
    return FALSE;
}

void rounding_allow_for(Comparison *comparison, const RoundPair *pairs)
{
    g_assert(pairs || !comparison->pairs);
    if (!metric_is_timed(comparison->subject.metric))
        return;
    /* Without a tie there is no bias to find, and most comparisons end here. */
    if (!comparison->pairs && !has_tie(comparison->baseline) && !has_tie(comparison->candidate))
        return;
    Ticks ticks = find_ticks(comparison);
    if (ticks.step == 0)
        return;
    comparison->shift.rounding = rounding_of(comparison, pairs, TRUE, ticks);
    comparison->untrimmed_shift.rounding = rounding_of(comparison, pairs, FALSE, ticks);
}

gboolean rounding_dominates(const Comparison *comparison, Criteria criteria)
{
    Shift shift = comparison->shift;
    return shift.rounding > 0 &&
           2 * shift.rounding > shift_half_width(shift, criteria.confidence / 100);
}
