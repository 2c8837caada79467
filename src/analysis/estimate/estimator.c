#include "analysis/estimate/estimator.h"

#include "analysis/estimate/link_order.h"
#include "analysis/estimate/noise.h"
#include "analysis/estimate/rounding.h"
#include "model/counts.h"

#include <math.h>

/* The most that trimming is taken to move an estimate, in standard deviations of one difference. */
#define MOST_TRIMMING_BIAS 1.0

static int compare_rounds(gconstpointer a, gconstpointer b)
{
    const Run *x = ((const Observation *)a)->run, *y = ((const Observation *)b)->run;
    if (x->round != y->round)
        return x->round < y->round ? -1 : 1;
    return g_strcmp0(run_details(x)->session, run_details(y)->session);
}

/* The side's runs that are alone in their round, in order. */
static GArray *runs_in_rounds(const Side *side)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Observation));
    g_array_append_vals(all, side->observations, side_count(side));
    g_array_sort(all, compare_rounds);
    GArray *alone = g_array_new(FALSE, FALSE, sizeof(Observation));
    for (guint i = 0; i < all->len; i++) {
        const Observation *one = &g_array_index(all, Observation, i);
        if (one->run->round && (i == 0 || compare_rounds(one - 1, one) != 0) &&
            (i + 1 == all->len || compare_rounds(one, one + 1) != 0))
            g_array_append_val(alone, *one);
    }
    return alone;
}

static gboolean shift_in_pairs(Comparison *comparison)
{
    if (MIN(comparison->baseline->in_rounds, comparison->candidate->in_rounds) < SHIFT_LEAST_PAIRS)
        return FALSE;
    g_autoptr(GArray) before = runs_in_rounds(comparison->baseline);
    g_autoptr(GArray) after = runs_in_rounds(comparison->candidate);
    g_autofree double *differences = g_new(double, before->len);
    g_autofree RoundPair *pairs = g_new(RoundPair, before->len);
    Scale scale = comparison->scale;
    guint count = 0;
    for (guint i = 0, k = 0; i < before->len && k < after->len;) {
        const Observation *a = &g_array_index(before, Observation, i);
        const Observation *b = &g_array_index(after, Observation, k);
        int order = compare_rounds(a, b);
        if (order == 0) {
            pairs[count] = (RoundPair){.before = a->value, .after = b->value};
            differences[count++] = scale_apply(scale, b->value) - scale_apply(scale, a->value);
        }
        i += order <= 0;
        k += order >= 0;
    }
    if (count < SHIFT_LEAST_PAIRS)
        return FALSE;
    Spread spread = noise_of_differences(differences, count);
    comparison->pairs = count;
    comparison->shift = shift_from_pairs(spread.trimmed);
    comparison->untrimmed_shift = shift_from_pairs(spread.whole);
    rounding_allow_for(comparison, pairs);
    return TRUE;
}

static void shift_unpaired(Comparison *comparison)
{
    Spread before = noise_of_side(comparison->baseline, comparison->scale);
    Spread after = noise_of_side(comparison->candidate, comparison->scale);
    comparison->shift = shift_between(before.trimmed, after.trimmed);
    comparison->untrimmed_shift = shift_between(before.whole, after.whole);
    rounding_allow_for(comparison, NULL);
}

static gboolean is_steady(const Side *side)
{
    return counts_agree(side->sorted[0], side->sorted[side_count(side) - 1]);
}

gboolean estimator_has_steady_counts(const Comparison *comparison)
{
    return comparison->is_count && is_steady(comparison->baseline) &&
           is_steady(comparison->candidate);
}

/* If all counts of both sides agree, even one run a side shows that they are steady. */
static gboolean has_agreeing_counts(const Side *a, const Side *b)
{
    return side_is_count(a) && a->sorted[0] > 0 &&
           counts_agree(fmin(a->sorted[0], b->sorted[0]),
                        fmax(a->sorted[side_count(a) - 1], b->sorted[side_count(b) - 1]));
}

/*
 * Gives steady counts their tolerance as the interval. Two or three runs say too little about their
 * spread for a t test, but enough to bound it.
 */
static void bound_steady_counts(Comparison *comparison)
{
    comparison->shift.error = 0;
    comparison->shift.rounding = log1p(COUNT_TOLERANCE / 100);
    comparison->untrimmed_shift = comparison->shift;
}

static void set_interval(Comparison *comparison, Criteria criteria)
{
    Shift shift = comparison->shift;
    double half_width = shift_half_width(shift, criteria.confidence / 100);
    comparison->estimate = comparison_to_percent(comparison, shift.estimate);
    comparison->low = comparison_to_percent(comparison, shift.estimate - half_width);
    comparison->high = comparison_to_percent(comparison, shift.estimate + half_width);
}

void estimator_conclude(Comparison *comparison, Criteria criteria)
{
    if (!estimator_has_shift(comparison))
        return;
    set_interval(comparison, criteria);
    comparison->p = shift_p_value(comparison->shift);
}

void estimator_conclude_despite_skew(Comparison *comparison, Criteria criteria)
{
    if (!comparison_is_trimmed(comparison)) {
        estimator_conclude(comparison, criteria);
        return;
    }
    Shift shift = comparison->shift, whole = comparison->untrimmed_shift, doubted = shift;
    doubted.rounding += MOST_TRIMMING_BIAS * doubted.error * sqrt(noise_runs_behind(comparison));
    double sign = copysign(1, doubted.estimate), confidence = criteria.confidence / 100;
    Shift backing = sign * whole.estimate > 0 && shift_is_plainer(whole, doubted) ? whole : doubted;
    comparison->p = shift_p_value(shift_is_plainer(shift, backing) ? backing : shift);

    /* The end of the interval nearer to zero is widened as p was raised, so that the two agree. */
    set_interval(comparison, criteria);
    double least = fmax(sign * whole.estimate - shift_half_width(whole, confidence),
                        sign * doubted.estimate - shift_half_width(doubted, confidence));
    double end = comparison_to_percent(comparison, sign * least);
    if (sign > 0)
        comparison->low = fmin(comparison->low, end);
    else
        comparison->high = fmax(comparison->high, end);
}

static double change_of_medians(const Side *baseline, const Side *candidate)
{
    return baseline->median != 0
               ? 100 * (candidate->median - baseline->median) / fabs(baseline->median)
               : NAN;
}

static Comparison *compare_values(Subject subject, const Side *baseline, const Side *candidate,
                                  gboolean may_pair)
{
    g_assert(baseline->sorted && candidate->sorted);
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){.subject = subject, .baseline = baseline, .candidate = candidate};
    comparison->is_count = side_is_count(baseline);
    comparison->estimate = comparison->low = comparison->high = NAN;
    comparison->p = comparison->q = comparison->runs_needed = comparison->worst_loss = NAN;
    comparison->verdict = VERDICT_TOO_FEW_RUNS;
    if (baseline->sorted[0] <= 0 || candidate->sorted[0] <= 0)
        comparison->scale = baseline->median != 0 ? SCALE_OF_MEDIAN : SCALE_ABSOLUTE;
    comparison->change = change_of_medians(baseline, candidate);
    if (side_count(baseline) < 2 || side_count(candidate) < 2) {
        if (!has_agreeing_counts(baseline, candidate))
            return comparison;
        comparison->shift =
            (Shift){.estimate = log(candidate->median / baseline->median), .freedom = 1};
    } else if (!may_pair || !shift_in_pairs(comparison)) {
        shift_unpaired(comparison);
    }
    if (estimator_has_steady_counts(comparison) && comparison->scale == SCALE_LOGARITHM)
        bound_steady_counts(comparison);
    comparison->own_shift = comparison->shift;
    return comparison;
}

Comparison *estimator_find_shift(Subject subject, const Side *baseline, const Side *candidate,
                                 Criteria criteria, gboolean may_pair)
{
    const Side *before = link_order_collapse(baseline, candidate, criteria),
               *after = link_order_collapse(candidate, baseline, criteria);
    if (before == baseline && after == candidate)
        return compare_values(subject, baseline, candidate, may_pair);
    Comparison *comparison = compare_values(subject, before, after, may_pair);
    comparison->layouts =
        estimator_has_shift(comparison) ? MIN(side_count(before), side_count(after)) : 0;
    comparison->baseline = baseline;
    comparison->candidate = candidate;
    comparison->change = change_of_medians(baseline, candidate);
    return comparison;
}
