#include "analysis/comparison.h"

#include "analysis/parallel.h"
#include "base/percent.h"
#include "base/text.h"
#include "model/counts.h"

#include <math.h>
#include <string.h>

const char *verdict_name(Verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"invalid",      "regression",    "suspect",
                                                     "inconclusive", "too-few-runs",  "changed",
                                                     "improvement",  "no-regression", "unchanged"};
    return names[verdict];
}

gboolean verdict_is_change(Verdict verdict)
{
    return verdict == VERDICT_REGRESSION || verdict == VERDICT_IMPROVEMENT ||
           verdict == VERDICT_CHANGED;
}

Verdict verdict_on_change(const Metric *metric, double shift)
{
    if (metric->better != BETTER_HIGHER && metric->better != BETTER_LOWER)
        return VERDICT_CHANGED;
    gboolean is_gain = (shift > 0) == (metric->better == BETTER_HIGHER);
    return is_gain ? VERDICT_IMPROVEMENT : VERDICT_REGRESSION;
}

int subject_compare(gconstpointer a, gconstpointer b)
{
    const Subject *x = a, *y = b;
    int order = y->metric->primary - x->metric->primary;
    if (order == 0)
        order = (y->metric->better == BETTER_HIGHER) - (x->metric->better == BETTER_HIGHER);
    if (order == 0)
        order = text_compare_naturally(x->metric->name, y->metric->name);
    if (order == 0)
        order = strcmp(x->metric->unit, y->metric->unit);
    if (order == 0)
        order = text_compare_naturally(x->node, y->node);
    if (order == 0)
        order = g_strcmp0(subject_machine_name(x), subject_machine_name(y));
    return order ? order : labels_compare(x->labels, y->labels);
}

guint subject_hash(gconstpointer data)
{
    const Subject *subject = data;
    gsize mixed = GPOINTER_TO_SIZE(subject->labels);
    mixed = mixed * 31 + GPOINTER_TO_SIZE(subject->metric);
    mixed = mixed * 31 + GPOINTER_TO_SIZE(subject->node);
    mixed = mixed * 31 + GPOINTER_TO_SIZE(subject->machine);
    return (guint)(mixed ^ (mixed >> 20));
}

gboolean subject_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Subject)) == 0;
}

Side *side_new(Arena *arena, const char *name, guint expected)
{
    Side *side = arena_new(arena, Side);
    *side = (Side){.name = name, .arena = arena, .room = MAX(expected, 1)};
    side->observations = arena_alloc(arena, side->room * sizeof(Observation));
    return side;
}

void side_add(Side *side, const Run *run, double value)
{
    if (side->count == side->room) {
        side->room *= 2;
        side->observations = memcpy(arena_alloc(side->arena, side->room * sizeof(Observation)),
                                    side->observations, side->count * sizeof(Observation));
    }
    side->in_rounds += run->round != 0;
    side->has_details |= run->details != NULL;
    side->observations[side->count++] = (Observation){.run = run, .value = value};
}

static Spread spread_of_logarithms(const Side *side)
{
    g_autofree double *logarithms = g_new(double, side_count(side));
    for (guint i = 0; i < side_count(side); i++)
        logarithms[i] = log(side->sorted[i]);
    return sample_spread(logarithms, side_count(side));
}

/* Kept apart from summarise(), since only one thread at a time may use an arena. */
static void make_room_to_sort(Side *side)
{
    side->sorted = arena_alloc(side->arena, side_count(side) * sizeof(double));
}

static void summarise(gpointer item, gconstpointer data)
{
    Side *side = item;
    const Criteria *criteria = data;
    guint count = side_count(side);
    for (guint i = 0; i < count; i++)
        side->sorted[i] = side_observation(side, i)->value;
    sample_sort(side->sorted, count);
    side->median = sample_median(side->sorted, count);
    MedianInterval interval =
        sample_median_interval(side->sorted, count, criteria->confidence / 100);
    side->median_low = interval.low;
    side->median_high = interval.high;
    side->median_confidence = 100 * interval.confidence;
    if (count >= 2 && side->sorted[0] > 0)
        side->of_logarithms = spread_of_logarithms(side);
}

void side_summarise(Side *side, Criteria criteria)
{
    make_room_to_sort(side);
    summarise(side, &criteria);
}

void sides_summarise(const GPtrArray *sides, Criteria criteria)
{
    ARRAY_FOREACH(Side, side, sides)
        make_room_to_sort(side);
    parallel_for_each(sides, summarise, &criteria);
}

gboolean side_has_same_runs(const Side *a, const Side *b)
{
    gboolean is_same = a->count == b->count;
    for (guint i = 0; is_same && a != b && i < a->count; i++)
        is_same = a->observations[i].run == b->observations[i].run;
    return is_same;
}

double scale_apply(Scale scale, double value)
{
    return scale == SCALE_LOGARITHM ? log(value) : value;
}

Criteria comparison_criteria(const Comparison *comparison, Criteria criteria)
{
    if (comparison->is_count)
        criteria.margin = fmin(criteria.margin, COUNT_MARGIN);
    return criteria;
}

double comparison_to_percent(const Comparison *comparison, double shift)
{
    if (comparison->scale == SCALE_LOGARITHM)
        return 100 * expm1(shift);
    if (comparison->scale == SCALE_OF_MEDIAN)
        return 100 * shift / fabs(comparison->baseline->median);
    return shift;
}

double comparison_from_percent(const Comparison *comparison, double percent)
{
    if (comparison->scale == SCALE_LOGARITHM)
        return log1p(percent / 100);
    if (comparison->scale == SCALE_OF_MEDIAN)
        return percent / 100 * fabs(comparison->baseline->median);
    return 0;
}

void comparison_free(gpointer data)
{
    Comparison *comparison = data;
    g_clear_pointer(&comparison->findings, g_ptr_array_unref);
    g_free(comparison);
}

double comparison_room_to_edge(const Comparison *comparison, Shift shift, int sign, double margin)
{
    return sign * (comparison_from_percent(comparison, sign * margin) - shift.estimate);
}

gboolean comparison_is_trimmed(const Comparison *comparison)
{
    guint runs = MAX(side_count(comparison->baseline), side_count(comparison->candidate));
    return sample_trimmed_count(comparison->pairs ? comparison->pairs : runs) > 0;
}

gboolean comparison_is_unwanted(const Comparison *comparison, int sign)
{
    return comparison->subject.metric->better != (sign > 0 ? BETTER_HIGHER : BETTER_LOWER);
}

gboolean comparison_has_hollow_gain(const Comparison *comparison)
{
    const Metric *metric = comparison->subject.metric;
    return verdict_on_change(metric, comparison->shift.estimate) == VERDICT_IMPROVEMENT &&
           comparison->shift.estimate * comparison->untrimmed_shift.estimate < 0;
}

gboolean comparison_needs_estimate(const Comparison *comparison)
{
    if (isnan(comparison->estimate) || comparison->scale == SCALE_ABSOLUTE)
        return FALSE;
    /* Allow for rounding, so that a point interval holds its own change. */
    double slack = 1e-9 * (1 + fabs(comparison->change));
    return comparison->change < comparison->low - slack ||
           comparison->change > comparison->high + slack;
}

double comparison_quoted_change(const Comparison *comparison)
{
    return comparison_needs_estimate(comparison) ? comparison->estimate : comparison->change;
}

gboolean comparison_went_up(const Comparison *comparison)
{
    if (isnan(comparison->change) && !isnan(comparison->estimate))
        return comparison->estimate > 0;
    return isnan(comparison->change) ? comparison->candidate->median > 0
                                     : comparison_quoted_change(comparison) > 0;
}

double comparison_size(const Comparison *comparison)
{
    return percent_distance(comparison_quoted_change(comparison));
}

gboolean comparison_shows_change(const Comparison *comparison, double margin)
{
    if (comparison->verdict != VERDICT_TOO_FEW_RUNS)
        return verdict_is_change(comparison->verdict);
    return isnan(comparison->change) ? comparison->candidate->median != 0
                                     : fabs(comparison->change) > margin;
}

Finding *comparison_add_finding(Comparison *comparison, FindingCode code, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    if (!comparison->findings)
        comparison->findings = g_ptr_array_new_with_free_func(g_free);
    Finding *finding = findings_find(comparison->findings, code, text_intern_string(text));
    if (!finding)
        g_ptr_array_add(comparison->findings, finding = finding_new(code, text));
    return finding;
}
