#include "analysis/history/trend.h"

#include "base/text.h"
#include "model/facts.h"

#include <math.h>

static const Labels *identity_of(const Subject *subject, const char *variant)
{
    const Labels *labels = labels_with(subject->labels, "metric", subject->metric->name);
    labels = labels_with(labels, "node", *subject->node ? subject->node : NULL);
    labels = labels_with(labels, "machine", subject_machine_name(subject));
    return labels_with(labels, "variant", variant);
}

Trend *trend_new(Subject subject, const char *variant)
{
    Trend *trend = g_new(Trend, 1);
    *trend =
        (Trend){.subject = subject, .variant = variant, .identity = identity_of(&subject, variant)};
    trend->points = g_array_new(FALSE, FALSE, sizeof(TrendPoint));
    trend->steps = g_array_new(FALSE, FALSE, sizeof(ChangePoint));
    return trend;
}

void trend_free(gpointer data)
{
    Trend *trend = data;
    g_array_unref(trend->points);
    g_array_unref(trend->steps);
    g_free(trend);
}

static Shift shift_between_points(const TrendPoint *before, const TrendPoint *after)
{
    Shift shift = {.error = NAN, .freedom = NAN};
    if (!isnan(before->centre.variance) && !isnan(after->centre.variance))
        shift = shift_between(before->centre, after->centre);
    shift.estimate =
        before->median > 0 && after->median > 0 ? log(after->median / before->median) : NAN;
    return shift;
}

TrendPoint *trend_add_point(Trend *trend, const Variant *variant, double *values, guint count)
{
    sample_sort(values, count);
    TrendPoint point = {.variant = variant,
                        .median = sample_median(values, count),
                        .runs = count,
                        .least = values[0],
                        .most = values[count - 1],
                        .centre = {NAN, NAN, NAN},
                        .link = {NAN, NAN, NAN},
                        .level = NAN,
                        .night = {NAN, {NAN, NAN, NAN}, NAN, VERDICT_TOO_FEW_RUNS}};
    if (count > 1 && point.least > 0) {
        for (guint i = 0; i < count; i++)
            values[i] = log(values[i]);
        point.centre = sample_centre(values, count, true);
    }
    if (trend->points->len)
        point.link = shift_between_points(trend_point(trend, trend->points->len - 1), &point);
    g_array_append_val(trend->points, point);
    return &g_array_index(trend->points, TrendPoint, trend->points->len - 1);
}

Shift trend_sum_links(const Trend *trend, guint from, guint to)
{
    double estimate = 0, variance = 0, doubt = 0, rounding = 0;
    for (guint i = from + 1; i <= to; i++) {
        Shift link = trend_point(trend, i)->link;
        estimate += link.estimate;
        variance += pow(link.error, 2);
        doubt += pow(link.error, 4) / link.freedom;
        rounding += link.rounding;
    }
    /* Satterthwaite's degrees of freedom. */
    double freedom = doubt > 0 ? variance * variance / doubt : 1;
    return (Shift){estimate, sqrt(variance), freedom, .rounding = rounding};
}

gboolean trend_culprit(const Trend *trend, guint at, guint last, Blame *blame)
{
    const Variant *variant = trend_point(trend, at)->variant;
    return at == last && verdict_is_change(trend_point(trend, at)->night.verdict) &&
           blame_find(variant->revision, &trend->subject, blame) && blame->kind == BLAME_COMMIT;
}

Percentages trend_change(const Trend *trend, guint from, guint to, Criteria criteria)
{
    const TrendPoint *before = trend_point(trend, from), *after = trend_point(trend, to);
    Shift shift = from + 1 == to ? after->link : shift_between_points(before, after);
    if (trend->is_chained)
        shift = trend_sum_links(trend, from, to);
    if (from != to && !isnan(shift.error))
        return shift_percentages(shift, criteria.confidence / 100);
    gboolean has_change = from != to && before->median != 0;
    return (Percentages){
        has_change ? 100 * (after->median - before->median) / fabs(before->median) : NAN, NAN, NAN};
}

guint trend_first_shown_step(const Trend *trend)
{
    guint i = 0;
    while (i < trend->steps->len && trend_step(trend, i)->last < trend->first_shown)
        i++;
    return i;
}

gboolean trend_is_alarm(const Trend *trend)
{
    return trend->is_current && verdict_is_change(trend->newest.verdict) && !trend->newest.note;
}

const char *trend_acceptance_key(const Trend *trend)
{
    const Subject *subject = &trend->subject;
    return text_intern(FACT_ACCEPTED_PREFIX "%s|%s|%s|%s|%s", trend->variant, subject->metric->name,
                       subject->node, subject->machine ? subject->machine->name : "",
                       labels_text(subject->labels));
}

const char *trend_note_at(const Trend *trend, guint index, const char *key)
{
    const char *note = labels_get(trend_point(trend, index)->variant->revision->facts, key);
    return text_is_empty(note) ? NULL : note;
}

const ChangePoint *trend_step_at(const Trend *trend, guint index)
{
    for (guint i = 0; i < trend->steps->len; i++)
        if (trend_step(trend, i)->at == index && !change_is_drift(trend_step(trend, i)))
            return trend_step(trend, i);
    return NULL;
}

static Cause cause_at(const Trend *trend, guint at)
{
    const TrendPoint *point = trend_point(trend, at);
    if (at == 0)
        return CAUSE_CODE;
    const Variant *before = point[-1].variant, *after = point->variant;
    gboolean is_same_code =
        before->commit && before->commit == after->commit &&
        labels_get(before->facts, FACT_PATCHES) == labels_get(after->facts, FACT_PATCHES) &&
        labels_get(before->facts, FACT_EXTENSIONS) == labels_get(after->facts, FACT_EXTENSIONS);
    return is_same_code ? CAUSE_MACHINE : CAUSE_CODE;
}

Difference trend_difference(const Trend *trend, guint at, guint last)
{
    Difference all = {.cause = CAUSE_MACHINE};
    for (guint i = at; i <= last; i++) {
        if (trend_point(trend, i)->difference.text)
            return trend_point(trend, i)->difference;
        if (cause_at(trend, i) == CAUSE_CODE)
            all.cause = CAUSE_CODE;
    }
    return all;
}

/*
 * A watch's series accumulates the noise of every night, so its ends differ even if nothing has
 * changed. Its net change is therefore the product of the steps and drifts that were found.
 */
static double sum_of_changes(const Trend *trend)
{
    double ratio = 1;
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++)
        ratio *= 1 + trend_step(trend, i)->size.change / 100;
    return 100 * (ratio - 1);
}

double trend_net_change(const Trend *trend)
{
    if (trend->is_chained)
        return sum_of_changes(trend);
    const TrendPoint *first = trend_point(trend, MAX(trend->first_shown, 1) - 1),
                     *last = trend_point(trend, trend->points->len - 1);
    gboolean has_left_level = trend->is_current && verdict_is_change(trend->newest.verdict);
    if (!has_left_level && trend_first_shown_step(trend) == trend->steps->len)
        return 0;
    double then = trend->is_of_releases ? first->median : first->level;
    double now = trend->is_of_releases || has_left_level ? last->median : last->level;
    return then != 0 ? 100 * (now - then) / fabs(then) : NAN;
}
