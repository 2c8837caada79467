#include "analysis/history/changes.h"

#include "analysis/history/cuts.h"
#include "analysis/history/fit.h"
#include "stats/jumps.h"

#include <math.h>

static void add_change(Trend *trend, const Fit *fit, ChangePoint change, Shift shift,
                       Criteria criteria)
{
    change.size = fit_size(fit, shift, change.before, criteria);
    change.p = shift_p_value(shift);
    change.verdict = verdict_on_change(trend->subject.metric, shift.estimate);
    if (change.size.low > -criteria.margin && change.size.high < criteria.margin &&
        change.verdict != VERDICT_IMPROVEMENT)
        change.verdict =
            change.verdict == VERDICT_CHANGED ? VERDICT_UNCHANGED : VERDICT_NO_REGRESSION;
    guint place = trend->steps->len;
    while (place > 0 && trend_step(trend, place - 1)->last > change.last)
        place--;
    g_array_insert_val(trend->steps, place, change);
}

static void add_step(Trend *trend, const Fit *fit, guint index, Criteria criteria)
{
    guint at = g_array_index(fit->steps, guint, index);
    TrendPoint *point = &g_array_index(trend->points, TrendPoint, at);
    Shift shift = levels_step(&fit->levels, index);
    /*
     * Releases that share a level still differ from each other, so a step is sized from the two
     * points beside it, and not from the means of the levels.
     */
    if (fit_is_cut(fit, at) && (trend->is_of_releases || isnan(shift.error))) {
        Shift noise = jumps_noise(fit->values, trend->points->len);
        shift = cuts_link(trend, at, noise.error > 0 ? noise : shift);
        point[-1].level = point[-1].median;
        point->level = point->median;
    }
    ChangePoint step = {.at = at,
                        .last = at,
                        .before = point[-1].level,
                        .after = point->level,
                        .note = trend_note_at(trend, at, trend_acceptance_key(trend))};
    add_change(trend, fit, step, shift, criteria);
}

void changes_find(Trend *trend, Criteria criteria)
{
    guint count = trend->points->len;
    g_auto(Fit) fit = fit_points(trend, count, criteria);
    for (guint i = 0; i < count; i++)
        g_array_index(trend->points, TrendPoint, i).level = fit_level_at(&fit, i);
    double deviation = sqrt(fit.levels.variance);
    trend->noise = fit.is_logarithmic
                       ? 100 * deviation
                       : fit_to_percent(&fit, deviation, fit_level_at(&fit, count - 1));
    for (guint i = 0; i < fit.steps->len; i++)
        add_step(trend, &fit, i, criteria);
    for (guint i = 0; i < fit.ramps->len; i++) {
        const Ramp *ramp = &g_array_index(fit.ramps, Ramp, i);
        ChangePoint drift = {.at = ramp->from + 1,
                             .last = ramp->to,
                             .before = fit_level_at(&fit, ramp->from),
                             .after = fit_level_at(&fit, ramp->to),
                             .note = fit_note_of_ramp(&fit, trend, ramp, criteria.margin)};
        if (!(fabs(fit_to_percent(&fit, ramp->total.estimate, drift.before)) <= criteria.margin))
            add_change(trend, &fit, drift, ramp->total, criteria);
    }
}
