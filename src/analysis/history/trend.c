#include "analysis/history/trend.h"

#include "analysis/history/workload.h"
#include "base/text.h"
#include "model/facts.h"
#include "stats/change_points.h"
#include "stats/levels.h"

#include <math.h>

enum { LEAST_POINTS_TO_JUDGE_BY = 5, RECENT_POINTS = 8 };

/* The chance of a false alarm in one direction, shared among all the series of a night. */
static const double NIGHTLY_ALPHA = 0.004;

static const double HOLLOW_DEVIATIONS = 0.4, HOLLOW_SHARE_OF_STEP = 0.3;

Trend *trend_new(Subject subject, const char *variant)
{
    Trend *trend = g_new(Trend, 1);
    *trend = (Trend){.subject = subject, .variant = variant};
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

double trend_level_at(const Trend *trend, guint index)
{
    double level = trend->level;
    for (guint i = 0; i < trend->steps->len && trend_step(trend, i)->at <= index; i++)
        level = trend_step(trend, i)->after;
    return level;
}

guint trend_first_shown_step(const Trend *trend)
{
    guint i = 0;
    while (i < trend->steps->len && trend_step(trend, i)->at < trend->first_shown)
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

static const char *note_at(const Trend *trend, guint index, const char *key)
{
    const char *note = labels_get(trend_point(trend, index)->variant->revision->facts, key);
    return text_is_empty(note) ? NULL : note;
}

/* The first COUNT points, on the scale of the tests, and their levels. */
typedef struct {
    double *values;
    gboolean is_logarithmic;
    GArray *steps;
    Levels levels;
} Fit;

static void fit_clear(Fit *fit)
{
    g_free(fit->values);
    g_array_unref(fit->steps);
    levels_clear(&fit->levels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fit, fit_clear)

/* A step that is found may move a little as points are added, so an accepted one replaces it. */
static void add_accepted_steps(const Trend *trend, guint count, GArray *steps)
{
    const char *key = trend_acceptance_key(trend);
    for (guint at = 1; at < count; at++) {
        if (!note_at(trend, at, key))
            continue;
        guint place = 0;
        while (place < steps->len) {
            guint found = g_array_index(steps, guint, place);
            if (found >= at + CHANGE_POINTS_LEAST_LEVEL)
                break;
            if (found + CHANGE_POINTS_LEAST_LEVEL > at &&
                (found == at || !note_at(trend, found, key)))
                g_array_remove_index(steps, place);
            else
                place++;
        }
        g_array_insert_val(steps, place, at);
    }
}

/* How far the mean of VALUES lies from the nearest of them, if that is far for their spread; or 0.
 */
static double hollowness(const double *values, guint count)
{
    double mean = sample_mean(values, count), nearest = INFINITY;
    for (guint i = 0; i < count; i++)
        nearest = fmin(nearest, fabs(values[i] - mean));
    return nearest > HOLLOW_DEVIATIONS * sample_deviation(values, count) ? nearest : 0;
}

/* In a series with two peaks, a spell with more of one has a mean between them, and is no level. */
static void drop_steps_between_peaks(const double *values, guint count, GArray *steps)
{
    for (guint i = 0; i < steps->len;) {
        guint first = i ? g_array_index(steps, guint, i - 1) : 0,
              at = g_array_index(steps, guint, i);
        guint end = i + 1 < steps->len ? g_array_index(steps, guint, i + 1) : count;
        double size =
            fabs(sample_mean(values + at, end - at) - sample_mean(values + first, at - first));
        if (fmax(hollowness(values + first, at - first), hollowness(values + at, end - at)) >
            HOLLOW_SHARE_OF_STEP * size) {
            g_array_remove_index(steps, i);
            i -= i > 0;
        } else {
            i++;
        }
    }
}

/* The scale also suits the next point, if there is one. */
static Fit fit_points(const Trend *trend, guint count)
{
    guint scaled = MIN(count + 1, trend->points->len);
    Fit fit = {.values = g_new0(double, scaled), .is_logarithmic = TRUE};
    for (guint i = 0; i < scaled; i++)
        fit.is_logarithmic &= trend_point(trend, i)->median > 0;
    for (guint i = 0; i < scaled; i++) {
        double median = trend_point(trend, i)->median;
        fit.values[i] = fit.is_logarithmic ? log(median) : median;
    }
    fit.steps = change_points_find(fit.values, count);
    drop_steps_between_peaks(fit.values, count, fit.steps);
    add_accepted_steps(trend, count, fit.steps);
    fit.levels = levels_fit(fit.values, count, fit.steps);
    return fit;
}

static double level_of(const Fit *fit, guint index)
{
    double mean = fit->levels.levels[index].mean;
    return fit->is_logarithmic ? exp(mean) : mean;
}

static double to_percent(const Fit *fit, double shift, double level)
{
    if (fit->is_logarithmic)
        return 100 * expm1(shift);
    return level != 0 ? 100 * shift / fabs(level) : NAN;
}

static Percentages size_of(const Fit *fit, Shift shift, double level, Criteria criteria)
{
    double half_width = shift_half_width(shift, criteria.confidence / 100);
    return (Percentages){.change = to_percent(fit, shift.estimate, level),
                         .low = to_percent(fit, shift.estimate - half_width, level),
                         .high = to_percent(fit, shift.estimate + half_width, level)};
}

void trend_find_steps(Trend *trend, Criteria criteria)
{
    g_auto(Fit) fit = fit_points(trend, trend->points->len);
    trend->level = level_of(&fit, 0);
    double deviation = sqrt(fit.levels.variance);
    trend->noise = fit.is_logarithmic ? 100 * deviation
                                      : to_percent(&fit, deviation, level_of(&fit, fit.steps->len));
    for (guint i = 0; i < fit.steps->len; i++) {
        Shift shift = levels_step(&fit.levels, i);
        guint at = g_array_index(fit.steps, guint, i);
        ChangePoint step = {.at = at, .before = level_of(&fit, i), .after = level_of(&fit, i + 1)};
        step.size = size_of(&fit, shift, step.before, criteria);
        step.verdict = verdict_on_change(trend->subject.metric, shift.estimate);
        if (step.size.low > -criteria.margin && step.size.high < criteria.margin &&
            step.verdict != VERDICT_IMPROVEMENT)
            step.verdict =
                step.verdict == VERDICT_CHANGED ? VERDICT_UNCHANGED : VERDICT_NO_REGRESSION;
        step.note = note_at(trend, at, trend_acceptance_key(trend));
        g_array_append_val(trend->steps, step);
    }
}

static Verdict verdict_within_noise(const Metric *metric, Percentages size, double margin)
{
    gboolean no_fall = size.low >= -margin, no_rise = size.high <= margin;
    if (verdict_on_change(metric, 1) == VERDICT_CHANGED)
        return no_fall && no_rise ? VERDICT_UNCHANGED : VERDICT_INCONCLUSIVE;
    gboolean no_loss = metric->better == BETTER_HIGHER ? no_fall : no_rise;
    return no_loss ? VERDICT_NO_REGRESSION : VERDICT_INCONCLUSIVE;
}

/* Real machines flip between a few levels, and a return to one that was seen lately is no news. */
static gboolean is_beyond_recent(const Trend *trend, guint index, int sign, double margin)
{
    double value = trend_point(trend, index)->median;
    for (guint i = index - MIN(index, RECENT_POINTS); i < index; i++) {
        double recent = trend_point(trend, i)->median;
        if (sign * (value - recent) <= fabs(recent) * margin / 100)
            return FALSE;
    }
    return TRUE;
}

TrendNewest trend_judge_point(const Trend *trend, guint index, guint family_size, Criteria criteria)
{
    g_assert(index < trend->points->len && family_size > 0);
    TrendNewest judged = {.level = NAN, .size = {NAN, NAN, NAN}, .p = NAN};
    judged.verdict = VERDICT_TOO_FEW_RUNS;
    judged.note = note_at(trend, index, trend_acceptance_key(trend));
    if (index < LEAST_POINTS_TO_JUDGE_BY)
        return judged;
    g_auto(Fit) fit = fit_points(trend, index);
    Shift shift = levels_surprise(&fit.levels, fit.values[index]);
    if (isnan(shift.error))
        return judged;
    judged.level = level_of(&fit, fit.steps->len);
    judged.size = size_of(&fit, shift, judged.level, criteria);
    judged.p = shift_p_value(shift);
    gboolean stands_out =
        judged.p / 2 < NIGHTLY_ALPHA / family_size &&
        !(fabs(judged.size.change) <= criteria.margin) &&
        is_beyond_recent(trend, index, shift.estimate > 0 ? 1 : -1, criteria.margin);
    const Metric *metric = trend->subject.metric;
    judged.verdict = stands_out ? verdict_on_change(metric, shift.estimate)
                                : verdict_within_noise(metric, judged.size, criteria.margin);
    return judged;
}

const Labels *trend_identity(const Trend *trend)
{
    const Subject *subject = &trend->subject;
    const Labels *labels = labels_with(subject->labels, "metric", subject->metric->name);
    labels = labels_with(labels, "node", *subject->node ? subject->node : NULL);
    labels = labels_with(labels, "machine", subject_machine_name(subject));
    return labels_with(labels, "variant", trend->variant);
}

gboolean trend_is_of_machine(const Trend *trend, guint at)
{
    const Variant *before = at ? trend_point(trend, at - 1)->variant : NULL,
                  *after = trend_point(trend, at)->variant;
    return before && before->commit && before->commit == after->commit &&
           labels_get(before->facts, FACT_PATCHES) == labels_get(after->facts, FACT_PATCHES) &&
           !revisions_workload_difference(before->revision, after->revision);
}
