#include "analysis/compare/comparison.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LEAST_ROUNDS_TO_PAIR = 5, MOST_RUNS_WORTH_NAMING = 1000000 };

const char *verdict_name(Verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"regression",    "suspect",  "inconclusive",
                                                     "too-few-runs",  "changed",  "improvement",
                                                     "no-regression", "unchanged"};
    return names[verdict];
}

gboolean verdict_is_change(Verdict verdict)
{
    return verdict == VERDICT_REGRESSION || verdict == VERDICT_IMPROVEMENT ||
           verdict == VERDICT_CHANGED;
}

int subject_compare_places(const Subject *x, const Subject *y)
{
    int order = y->metric->primary - x->metric->primary;
    if (order == 0)
        order = (y->metric->better == BETTER_HIGHER) - (x->metric->better == BETTER_HIGHER);
    if (order == 0)
        order = text_compare_naturally(x->metric->name, y->metric->name);
    if (order == 0)
        order = strcmp(x->metric->unit, y->metric->unit);
    if (order == 0)
        order = text_compare_naturally(x->node, y->node);
    return order ? order
                 : g_strcmp0(x->machine ? x->machine->name : NULL,
                             y->machine ? y->machine->name : NULL);
}

Side *side_new(const char *name)
{
    Side *side = g_new(Side, 1);
    *side = (Side){name, g_array_sized_new(FALSE, FALSE, sizeof(Observation), 16)};
    return side;
}

void side_free(gpointer data)
{
    Side *side = data;
    g_array_unref(side->observations);
    g_free(side->sorted);
    g_free(side);
}

void side_summarise(Side *side, Criteria criteria)
{
    guint count = side_count(side);
    side->sorted = g_renew(double, side->sorted, count);
    for (guint i = 0; i < count; i++)
        side->sorted[i] = side_observation(side, i)->value;
    sample_sort(side->sorted, count);
    side->median = sample_median(side->sorted, count);
    MedianInterval interval =
        sample_median_interval(side->sorted, count, criteria.confidence / 100);
    side->median_low = interval.low;
    side->median_high = interval.high;
    side->median_confidence = 100 * interval.confidence;
}

static double to_scale(const Comparison *comparison, double value)
{
    return comparison->scale == SCALE_LOGARITHM ? log(value) : value;
}

static double to_percent(const Comparison *comparison, double shift)
{
    if (comparison->scale == SCALE_LOGARITHM)
        return 100 * expm1(shift);
    return comparison->scale == SCALE_ABSOLUTE ? shift
                                               : 100 * shift / fabs(comparison->baseline->median);
}

/* A margin means nothing where there are no percentages. */
static double from_percent(const Comparison *comparison, double percent)
{
    if (comparison->scale == SCALE_LOGARITHM)
        return log1p(percent / 100);
    return comparison->scale == SCALE_ABSOLUTE ? 0
                                               : percent / 100 * fabs(comparison->baseline->median);
}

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
    g_autoptr(GArray) all = g_array_copy(side->observations);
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

static gboolean has_rounds(const Side *side)
{
    guint count = 0;
    for (guint i = 0; i < side_count(side); i++)
        count += side_observation(side, i)->run->round != 0;
    return count >= LEAST_ROUNDS_TO_PAIR;
}

static gboolean shift_in_pairs(Comparison *comparison)
{
    if (!has_rounds(comparison->baseline) || !has_rounds(comparison->candidate))
        return FALSE;
    g_autoptr(GArray) before = runs_in_rounds(comparison->baseline);
    g_autoptr(GArray) after = runs_in_rounds(comparison->candidate);
    g_autofree double *differences = g_new(double, before->len);
    guint count = 0;
    for (guint i = 0, k = 0; i < before->len && k < after->len;) {
        const Observation *a = &g_array_index(before, Observation, i);
        const Observation *b = &g_array_index(after, Observation, k);
        int order = compare_rounds(a, b);
        if (order == 0)
            differences[count++] = to_scale(comparison, b->value) - to_scale(comparison, a->value);
        i += order <= 0;
        k += order >= 0;
    }
    if (count < LEAST_ROUNDS_TO_PAIR)
        return FALSE;
    sample_sort(differences, count);
    comparison->pairs = count;
    comparison->shift = shift_from_pairs(sample_centre(differences, count, true));
    comparison->untrimmed_shift = shift_from_pairs(sample_centre(differences, count, false));
    return TRUE;
}

static void shift_unpaired(Comparison *comparison)
{
    const Side *sides[] = {comparison->baseline, comparison->candidate};
    Centre trimmed[2], whole[2];
    for (int s = 0; s < 2; s++) {
        guint count = side_count(sides[s]);
        g_autofree double *values = g_new(double, count);
        for (guint i = 0; i < count; i++)
            values[i] = to_scale(comparison, sides[s]->sorted[i]);
        trimmed[s] = sample_centre(values, count, true);
        whole[s] = sample_centre(values, count, false);
    }
    comparison->shift = shift_between(trimmed[0], trimmed[1]);
    comparison->untrimmed_shift = shift_between(whole[0], whole[1]);
}

Comparison *comparison_new(Subject subject, const Side *baseline, const Side *candidate,
                           Criteria criteria, gboolean may_pair)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){subject,
                               baseline,
                               candidate,
                               .change = NAN,
                               .estimate = NAN,
                               .low = NAN,
                               .high = NAN,
                               .p = NAN,
                               .q = NAN,
                               .verdict = VERDICT_TOO_FEW_RUNS,
                               .runs_needed = NAN,
                               .worst_loss = NAN};
    if (baseline->sorted[0] <= 0 || candidate->sorted[0] <= 0)
        comparison->scale = baseline->median != 0 ? SCALE_OF_MEDIAN : SCALE_ABSOLUTE;
    if (baseline->median != 0)
        comparison->change = 100 * (candidate->median - baseline->median) / fabs(baseline->median);
    if (side_count(baseline) < 2 || side_count(candidate) < 2)
        return comparison;

    if (!may_pair || !shift_in_pairs(comparison))
        shift_unpaired(comparison);
    Shift shift = comparison->shift;
    double half_width = shift_half_width(shift, criteria.confidence / 100);
    comparison->estimate = to_percent(comparison, shift.estimate);
    comparison->low = to_percent(comparison, shift.estimate - half_width);
    comparison->high = to_percent(comparison, shift.estimate + half_width);
    comparison->p = shift_p_value(shift);
    return comparison;
}

void comparison_free(gpointer data)
{
    Comparison *comparison = data;
    g_clear_pointer(&comparison->warnings, g_ptr_array_unref);
    g_free(comparison);
}

/* How far SHIFT's estimate is from the margin's edge on the side of SIGN; negative past it. */
static double room_to_edge(const Comparison *comparison, Shift shift, int sign, double margin)
{
    return sign * (from_percent(comparison, sign * margin) - shift.estimate);
}

static gboolean rules_out(const Comparison *comparison, Shift shift, int sign, double margin,
                          double alpha)
{
    shift.estimate = room_to_edge(comparison, shift, sign, margin);
    return shift.error == 0 ? shift.estimate >= 0 : shift_is_above(shift, 0, alpha);
}

/* Whether a change in the direction of SIGN is one to be ruled out. */
static gboolean is_unwanted(const Comparison *comparison, int sign)
{
    return comparison->subject.metric->better != (sign > 0 ? BETTER_HIGHER : BETTER_LOWER);
}

Verdict comparison_verdict_at(const Comparison *comparison, double p, double alpha, double margin)
{
    if (isnan(comparison->p))
        return VERDICT_TOO_FEW_RUNS;
    gboolean has_direction = is_unwanted(comparison, -1) != is_unwanted(comparison, 1);
    gboolean is_loss = is_unwanted(comparison, comparison->shift.estimate > 0 ? 1 : -1);
    if (p < alpha && !(rules_out(comparison, comparison->shift, -1, margin, alpha) &&
                       rules_out(comparison, comparison->shift, 1, margin, alpha)))
        return !has_direction ? VERDICT_CHANGED
               : is_loss      ? VERDICT_REGRESSION
                              : VERDICT_IMPROVEMENT;

    gboolean is_cleared = TRUE;
    for (int sign = -1; sign <= 1; sign += 2)
        if (is_unwanted(comparison, sign))
            is_cleared = is_cleared &&
                         rules_out(comparison, comparison->shift, sign, margin, alpha) &&
                         rules_out(comparison, comparison->untrimmed_shift, sign, margin, alpha);
    if (is_cleared)
        return has_direction ? VERDICT_NO_REGRESSION : VERDICT_UNCHANGED;
    return has_direction && is_loss && comparison->p < alpha ? VERDICT_SUSPECT
                                                             : VERDICT_INCONCLUSIVE;
}

/* Enough runs either to show the change among FAMILY_SIZE comparisons, or to rule out a loss. */
static double runs_needed(const Comparison *comparison, double alpha, double margin,
                          guint family_size)
{
    guint before = side_count(comparison->baseline), after = side_count(comparison->candidate);
    double runs = comparison->pairs ? comparison->pairs : 2.0 * before * after / (before + after);
    Shift shift = comparison->shift, untrimmed = comparison->untrimmed_shift;

    double to_clear = 0, to_fit_in_margin = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        double to_edge =
            shift_runs_to_clear(shift, runs, room_to_edge(comparison, shift, sign, margin), alpha);
        to_fit_in_margin = fmax(to_fit_in_margin, to_edge);
        if (is_unwanted(comparison, sign))
            to_clear =
                fmax(fmax(to_clear, to_edge),
                     shift_runs_to_clear(untrimmed, runs,
                                         room_to_edge(comparison, untrimmed, sign, margin), alpha));
    }
    double to_show = shift_runs_to_clear(shift, runs, fabs(shift.estimate), alpha / family_size);
    double needed = ceil(to_show < to_fit_in_margin ? fmin(to_show, to_clear) : to_clear);
    return needed <= MOST_RUNS_WORTH_NAMING ? needed : NAN;
}

/* Where trimming hides a loss, the untrimmed interval is the one that fails to rule it out. */
static double worst_loss(const Comparison *comparison, Criteria criteria)
{
    double worst = fmax(is_unwanted(comparison, -1) ? -comparison->low : 0,
                        is_unwanted(comparison, 1) ? comparison->high : 0);
    if (worst >= (comparison->scale == SCALE_ABSOLUTE ? G_MINDOUBLE : criteria.margin))
        return worst;
    Shift shift = comparison->untrimmed_shift;
    double half_width = shift_half_width(shift, criteria.confidence / 100);
    for (int sign = -1; sign <= 1; sign += 2)
        if (is_unwanted(comparison, sign))
            worst = fmax(worst, sign * to_percent(comparison, shift.estimate + sign * half_width));
    return worst;
}

void comparisons_judge(const GPtrArray *family, Criteria criteria)
{
    g_autofree double *p = g_new0(double, family->len);
    g_autofree double *q = g_new0(double, family->len);
    guint count = 0, next = 0;
    ARRAY_FOREACH(const Comparison, comparison, family)
        if (!isnan(comparison->p))
            p[count++] = comparison->p;
    shift_adjust_p_values(p, q, count);

    double alpha = 1 - criteria.confidence / 100;
    ARRAY_FOREACH(Comparison, comparison, family) {
        if (isnan(comparison->p))
            continue;
        comparison->q = q[next++];
        comparison->verdict =
            comparison_verdict_at(comparison, comparison->q, alpha, criteria.margin);
        comparison->within_margin = comparison->scale != SCALE_ABSOLUTE &&
                                    comparison->low < criteria.margin &&
                                    comparison->high > -criteria.margin;
        if (comparison->verdict == VERDICT_SUSPECT || comparison->verdict == VERDICT_INCONCLUSIVE) {
            comparison->runs_needed = runs_needed(comparison, alpha, criteria.margin, count);
            comparison->worst_loss = worst_loss(comparison, criteria);
        }
    }
}

gboolean comparison_is_decided(const Comparison *comparison, guint family_size, Criteria criteria)
{
    Verdict strict = comparison_verdict_at(comparison, comparison->p,
                                           fmin(0.001, 0.05 / family_size), criteria.margin);
    Verdict ordinary = comparison_verdict_at(comparison, comparison->p,
                                             1 - criteria.confidence / 100, criteria.margin);
    /* A lucky candidate is cleared early, and the final analysis would take its luck for a gain. */
    if (strict == VERDICT_NO_REGRESSION && ordinary == VERDICT_IMPROVEMENT)
        return FALSE;
    return strict != VERDICT_SUSPECT && strict != VERDICT_INCONCLUSIVE &&
           strict != VERDICT_TOO_FEW_RUNS;
}

gboolean comparison_needs_estimate(const Comparison *comparison)
{
    if (isnan(comparison->estimate) || comparison->scale == SCALE_ABSOLUTE)
        return FALSE;
    /* Allow for rounding, so that a point interval holds its own change. */
    double slack = 1e-9 * (1 + fabs(comparison->change));
    return comparison->change < comparison->low - slack ||
           comparison->change > comparison->high + slack ||
           comparison->change * comparison->estimate < 0;
}

void comparison_warn(Comparison *comparison, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    if (!comparison->warnings)
        comparison->warnings = g_ptr_array_new();
    array_add_once(comparison->warnings, text_intern_string(text));
}
