#include "tests/support/nights.h"

#include "analysis/history/changes.h"
#include "analysis/history/newest.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS = 3, MOST_RUNS = 10, LEAST_GAP = 20, TOLERANCE = 3 };

typedef struct {
    guint at;
    double change;
} Truth;

static void place_steps(gsl_rng *random, Nights nights, Truth *truth)
{
    if (nights.place) {
        truth[0] = (Truth){nights.place, -nights.size};
        return;
    }
    for (guint i = 0; i < nights.steps; i++) {
        gboolean is_crowded;
        do {
            truth[i].at =
                LEAST_GAP + gsl_rng_uniform_int(random, nights.length - 2 * LEAST_GAP + 1);
            is_crowded = FALSE;
            for (guint k = 0; k < i; k++)
                is_crowded |= abs((int)truth[k].at - (int)truth[i].at) < LEAST_GAP;
        } while (is_crowded);
        truth[i].change = gsl_ran_bernoulli(random, 0.5) ? nights.size : -nights.size;
    }
}

static Trend *make_trend(gsl_rng *random, Nights nights, double loss, Truth *truth)
{
    static const Metric rate = {"tps", "tps", BETTER_HIGHER, TRUE};
    static Revision revision;
    static const Variant variant = {&revision, "head"};
    Trend *trend = trend_new((Subject){&rate, ""}, variant.name);
    trend->is_of_releases = nights.are_releases;
    place_steps(random, nights, truth);
    double level = 10000, noise = gsl_ran_ugaussian(random), kept = nights.correlation;
    for (guint at = 0; at < nights.length; at++) {
        for (guint i = 0; i < nights.steps; i++)
            level *= truth[i].at == at ? 1 + truth[i].change : 1;
        noise = kept * noise + sqrt(1 - kept * kept) * gsl_ran_ugaussian(random);
        double night =
            level * (1 + 0.02 * noise) * pow(1 + nights.slope, at / (nights.length - 1.0));
        if (gsl_ran_bernoulli(random, nights.outliers))
            night *= gsl_ran_bernoulli(random, 0.5) ? 0.8 : 1.2;
        double runs[MOST_RUNS] = {night * (at + 1 == nights.length ? 1 - loss : 1)};
        for (guint i = nights.runs; i-- > 0;)
            runs[i] = runs[0] * (1 + gsl_ran_gaussian(random, 0.005));
        trend_add_point(trend, &variant, runs, MAX(nights.runs, 1));
    }
    return trend;
}

StepScores nights_score_steps(Nights nights, guint copies)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double hits = 0, found = 0, alarms = 0, drifts = 0, covered = 0, microseconds = 0;
    for (guint copy = 0; copy < copies; copy++) {
        Truth truth[MOST_STEPS] = {{0}};
        Trend *trend = make_trend(random, nights, 0, truth);
        gint64 start = g_get_monotonic_time();
        changes_find(trend, DEFAULT_CRITERIA);
        microseconds += g_get_monotonic_time() - start;
        found += trend->steps->len;
        alarms += trend->steps->len > 0;
        drifts += trend->steps->len == 1 && change_is_drift(trend_step(trend, 0));
        for (guint i = 0; i < nights.steps; i++)
            for (guint k = 0; k < trend->steps->len; k++) {
                const ChangePoint *step = trend_step(trend, k);
                if (change_is_drift(step) ||
                    abs((int)step->at - (int)truth[i].at) > (nights.place ? 0 : TOLERANCE))
                    continue;
                hits++;
                covered += step->size.low <= 100 * truth[i].change &&
                           100 * truth[i].change <= step->size.high;
                break;
            }
        trend_free(trend);
    }
    gsl_rng_free(random);
    return (StepScores){2 * hits / (found + nights.steps * copies), alarms / copies, covered / hits,
                        microseconds / copies / 1000, drifts / copies};
}

double nights_newest_alarms(Nights nights, double loss, guint copies)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double alarms = 0;
    for (guint copy = 0; copy < copies; copy++) {
        Truth truth[MOST_STEPS] = {{0}};
        Trend *trend = make_trend(random, nights, loss, truth);
        alarms += newest_judge(trend, nights.length - 1, 1, DEFAULT_CRITERIA).verdict ==
                  VERDICT_REGRESSION;
        trend_free(trend);
    }
    gsl_rng_free(random);
    return alarms / copies;
}
