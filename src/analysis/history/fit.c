#include "analysis/history/fit.h"

#include "analysis/history/cuts.h"
#include "stats/change_points.h"

#include <math.h>

static const double HOLLOW_DEVIATIONS = 0.4, HOLLOW_SHARE_OF_STEP = 0.3;

/*
 * A step may as well lie at any place whose sum of squares is within this many variances of the
 * best.
 */
static const double DOUBT_OF_PLACE = 6;

void fit_clear(Fit *fit)
{
    g_free(fit->values);
    g_array_unref(fit->steps);
    g_array_unref(fit->cuts);
    g_array_unref(fit->ramps);
    levels_clear(&fit->levels);
}

static gboolean has_place(const GArray *places, guint at, guint reach)
{
    for (guint i = 0; i < places->len; i++)
        if (g_array_index(places, guint, i) + reach >= at &&
            g_array_index(places, guint, i) <= at + reach)
            return TRUE;
    return FALSE;
}

gboolean fit_is_cut(const Fit *fit, guint at)
{
    return has_place(fit->cuts, at, 0);
}

/*
 * Whether a note at AT accepts RAMP. It may lie a little outside, since the ends of a drift move as
 * points are added.
 */
static gboolean accepts_ramp(const Fit *fit, const Ramp *ramp, guint at)
{
    return at + TREND_RECENT_POINTS > ramp->from && at < ramp->to + CHANGE_POINTS_LEAST_LEVEL &&
           !has_place(fit->steps, at, CHANGE_POINTS_LEAST_LEVEL - 1);
}

const char *fit_note_of_ramp(const Fit *fit, const Trend *trend, const Ramp *ramp, double margin)
{
    const char *key = trend_acceptance_key(trend);
    for (guint at = 1; at < trend->points->len; at++) {
        if (!trend_note_at(trend, at, key) || !(at == ramp->to || accepts_ramp(fit, ramp, at)))
            continue;
        double since = ramps_offset(fit->ramps, ramp->to) - ramps_offset(fit->ramps, at);
        if (!(fabs(fit_to_percent(fit, since, fit_level_at(fit, at))) > margin))
            return trend_note_at(trend, at, key);
    }
    return NULL;
}

/* A step that is found may move a little as points are added, so an accepted one replaces it. */
static void add_accepted_steps(Fit *fit, const Trend *trend, guint count)
{
    const char *key = trend_acceptance_key(trend);
    GArray *steps = fit->steps;
    for (guint at = 1; at < count; at++) {
        gboolean is_step = trend_note_at(trend, at, key) != NULL;
        for (guint i = 0; is_step && i < fit->ramps->len; i++)
            is_step = !accepts_ramp(fit, &g_array_index(fit->ramps, Ramp, i), at);
        if (!is_step)
            continue;
        guint place = 0;
        for (guint i = 0; i < steps->len;) {
            guint found = g_array_index(steps, guint, i);
            gboolean has_moved = ABS((int)found - (int)at) < CHANGE_POINTS_LEAST_LEVEL &&
                                 !trend_note_at(trend, found, key) && !fit_is_cut(fit, found);
            if (found == at || has_moved) {
                g_array_remove_index(steps, i);
            } else {
                place += found < at;
                i++;
            }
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

/*
 * Where the values alternate between two modes, a stretch with more of one has a different mean,
 * though few values lie near that mean. A step to such a stretch is dropped.
 */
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

static double squares_about(const double *values, guint first, guint end)
{
    double deviation = end - first > 1 ? sample_deviation(values + first, end - first) : 0;
    return deviation * deviation * (end - first - 1);
}

/* A commit must not be blamed for a step that fits as well where a setting changed. */
static guint place_at_difference(const TrendPoint *points, const double *values, guint first,
                                 guint at, guint end)
{
    guint best = at, reach = CHANGE_POINTS_LEAST_LEVEL - 1;
    double least = (squares_about(values, first, at) + squares_about(values, at, end)) *
                   (1 + DOUBT_OF_PLACE / (end - first));
    for (guint i = MAX(at - reach, first + 1); i <= at + reach && i < end; i++) {
        if (!points[i].difference.text)
            continue;
        double squares = squares_about(values, first, i) + squares_about(values, i, end);
        if (squares <= least) {
            least = squares;
            best = i;
        }
    }
    return best;
}

/* Adds the steps and ramps of the points from FIRST up to END, among which there is no cut. */
static void search_stretch(Fit *fit, const Trend *trend, guint first, guint end)
{
    const double *values = fit->values + first;
    guint count = end - first;
    g_autoptr(GArray) steps = change_points_find(values, count);
    drop_steps_between_peaks(values, count, steps);
    g_autoptr(GArray) ramps = ramps_find(values, count, steps);
    for (guint i = 0, last = 0; i < steps->len; i++) {
        guint next = i + 1 < steps->len ? g_array_index(steps, guint, i + 1) : count;
        last = place_at_difference(trend_point(trend, first), values, last,
                                   g_array_index(steps, guint, i), next);
        guint at = first + last;
        g_array_append_val(fit->steps, at);
    }
    for (guint i = 0; i < ramps->len; i++) {
        Ramp ramp = g_array_index(ramps, Ramp, i);
        ramp.from += first;
        ramp.to += first;
        g_array_append_val(fit->ramps, ramp);
    }
}

Fit fit_points(const Trend *trend, guint count, Criteria criteria)
{
    guint scaled = MIN(count + 1, trend->points->len);
    Fit fit = {.values = g_new0(double, scaled),
               .is_logarithmic = TRUE,
               .steps = g_array_new(FALSE, FALSE, sizeof(guint)),
               .ramps = g_array_new(FALSE, FALSE, sizeof(Ramp))};
    for (guint i = 0; i < scaled; i++)
        fit.is_logarithmic &= trend_point(trend, i)->median > 0;
    for (guint i = 0; i < scaled; i++) {
        double median = trend_point(trend, i)->median;
        fit.values[i] = fit.is_logarithmic ? log(median) : median;
    }
    /* The margin and the drift are percentages, and mean nothing beside a zero. */
    fit.cuts = cuts_find(trend, fit.values, fit.is_logarithmic ? count : 0, criteria);
    for (guint i = 0, first = 0; i <= fit.cuts->len; i++) {
        guint end = i < fit.cuts->len ? g_array_index(fit.cuts, guint, i) : count;
        search_stretch(&fit, trend, first, end);
        if (end < count)
            g_array_append_val(fit.steps, end);
        first = end;
    }
    add_accepted_steps(&fit, trend, count);
    for (guint i = 0; i < scaled; i++)
        fit.values[i] -= ramps_offset(fit.ramps, i);
    fit.levels = levels_fit(fit.values, count, fit.steps);
    return fit;
}

double fit_level_at(const Fit *fit, guint index)
{
    guint level = 0;
    while (level < fit->steps->len && g_array_index(fit->steps, guint, level) <= index)
        level++;
    double value = fit->levels.levels[level].mean + ramps_offset(fit->ramps, index);
    return fit->is_logarithmic ? exp(value) : value;
}

double fit_to_percent(const Fit *fit, double shift, double level)
{
    if (fit->is_logarithmic)
        return 100 * expm1(shift);
    return level != 0 ? 100 * shift / fabs(level) : NAN;
}

Percentages fit_size(const Fit *fit, Shift shift, double level, Criteria criteria)
{
    double half_width = shift_half_width(shift, criteria.confidence / 100);
    return (Percentages){.change = fit_to_percent(fit, shift.estimate, level),
                         .low = fit_to_percent(fit, shift.estimate - half_width, level),
                         .high = fit_to_percent(fit, shift.estimate + half_width, level)};
}
