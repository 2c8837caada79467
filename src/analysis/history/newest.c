#include "analysis/history/newest.h"

#include "analysis/history/cuts.h"
#include "analysis/history/fit.h"

#include <math.h>

/* The chance of a false alarm in one direction, shared among all the series of a night. */
static const double NIGHTLY_ALPHA = 0.004;

/*
 * A loss that resembles one earlier bad night raises the alarm on its second night in a row only if
 * it exceeds this many margins.
 */
static const double TWICE_SEEN_MARGINS = 3;

static Verdict verdict_within_noise(const Metric *metric, Percentages size, double margin)
{
    gboolean no_fall = size.low >= -margin, no_rise = size.high <= margin;
    if (verdict_on_change(metric, 1) == VERDICT_CHANGED)
        return no_fall && no_rise ? VERDICT_UNCHANGED : VERDICT_INCONCLUSIVE;
    gboolean no_loss = metric->better == BETTER_HIGHER ? no_fall : no_rise;
    return no_loss ? VERDICT_NO_REGRESSION : VERDICT_INCONCLUSIVE;
}

/*
 * Real machines flip between a few levels, and a return to one that was seen lately is no news. One
 * bad night is no such level, though. If it went much further than this one, it is passed over. If
 * it was like this one, it holds the alarm back for one night.
 */
static gboolean is_news(const Trend *trend, guint index, double level, double margin)
{
    double value = trend_point(trend, index)->median, distance = fabs(value - level);
    int sign = value > level ? 1 : -1;
    guint alike = 0, further = 0;
    gboolean follows_alike = FALSE;
    for (guint i = index - MIN(index, TREND_RECENT_POINTS); i < index; i++) {
        double recent = trend_point(trend, i)->median, excess = sign * (recent - value);
        if (excess < -fabs(recent) * margin / 100)
            continue;
        further += excess > distance / 2;
        alike += excess <= distance / 2;
        follows_alike = i + 1 == index && excess <= distance / 2;
    }
    if (alike == 0)
        return further <= 1;
    return follows_alike && alike == 2 && further == 0 &&
           distance > TWICE_SEEN_MARGINS * fabs(level) * margin / 100;
}

/* Too few points to show the noise between them can still be judged by their own runs. */
static TrendNewest judge_by_runs(const Trend *trend, guint index, TrendNewest judged,
                                 Criteria criteria)
{
    Shift link = trend_point(trend, index)->link;
    if (!cuts_exceeds_drift(link, criteria))
        return judged;
    judged.level = trend_point(trend, index - 1)->median;
    judged.size = shift_percentages(link, criteria.confidence / 100);
    judged.p = shift_p_value(link);
    judged.verdict = verdict_on_change(trend->subject.metric, link.estimate);
    return judged;
}

TrendNewest newest_judge(const Trend *trend, guint index, guint family_size, Criteria criteria)
{
    g_assert(index < trend->points->len && family_size > 0);
    if (trend->is_chained)
        return trend_point(trend, index)->night;
    TrendNewest judged = {.level = NAN, .size = {NAN, NAN, NAN}, .p = NAN};
    judged.verdict = VERDICT_TOO_FEW_RUNS;
    judged.note = trend_note_at(trend, index, trend_acceptance_key(trend));
    const ChangePoint *step = trend->is_of_releases ? trend_step_at(trend, index) : NULL;
    if (step)
        return (TrendNewest){step->before, step->size, step->p, step->verdict, step->note};
    if (index < TREND_LEAST_POINTS)
        return judge_by_runs(trend, index, judged, criteria);
    g_auto(Fit) fit = fit_points(trend, index, criteria);
    Shift shift = levels_surprise(&fit.levels, fit.values[index]);
    if (isnan(shift.error))
        return judge_by_runs(trend, index, judged, criteria);
    judged.level = fit_level_at(&fit, index);
    judged.size = fit_size(&fit, shift, judged.level, criteria);
    judged.p = shift_p_value(shift);
    gboolean stands_out = judged.p / 2 < NIGHTLY_ALPHA / family_size &&
                          !(fabs(judged.size.change) <= criteria.margin) &&
                          is_news(trend, index, judged.level, criteria.margin);
    const Metric *metric = trend->subject.metric;
    judged.verdict = stands_out ? verdict_on_change(metric, shift.estimate)
                                : verdict_within_noise(metric, judged.size, criteria.margin);
    return judged;
}
