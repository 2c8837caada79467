#include "analysis/estimate/advice.h"

#include "analysis/estimate/noise.h"
#include "analysis/estimate/rounding.h"
#include "stats/power.h"

#include <math.h>

/* The chance of getting the verdict, which is also `plan`'s default. */
#define POWER 0.8

/*
 * The runs that would rule out a loss if the variant were unchanged and ERROR were the true
 * standard error.
 */
static double runs_to_rule_out(const Comparison *comparison, Criteria criteria, double error)
{
    double alpha = 1 - criteria.confidence / 100, needed = 0;
    Shift shift = comparison->untrimmed_shift;
    gboolean has_two_edges = comparison->subject.metric->better == BETTER_NEITHER;
    shift.estimate = 0;
    shift.error = error * power_headroom(alpha, has_two_edges ? (1 + POWER) / 2 : POWER);
    for (int sign = -1; sign <= 1; sign += 2) {
        if (!comparison_is_unwanted(comparison, sign))
            continue;
        double room = comparison_room_to_edge(comparison, shift, sign,
                                              comparison_criteria(comparison, criteria).margin);
        needed =
            fmax(needed, shift_runs_to_clear(shift, noise_runs_behind(comparison), room, alpha));
    }
    return ceil(needed);
}

Advice advice_for(const Comparison *comparison, Criteria criteria)
{
    if (comparison->obstacle ||
        (comparison->verdict != VERDICT_SUSPECT && comparison->verdict != VERDICT_INCONCLUSIVE))
        return NO_ADVICE;
    double as_estimated = isnan(comparison->runs_needed) ? INFINITY : comparison->runs_needed;
    ErrorRange error = shift_error_range(comparison->untrimmed_shift);
    Advice advice = {
        .least = fmin(as_estimated, runs_to_rule_out(comparison, criteria, error.least)),
        .most = fmax(as_estimated, runs_to_rule_out(comparison, criteria, error.most)),
        .blames_rounding = rounding_dominates(comparison, criteria),
    };
    advice.most = fmax(advice.most, advice.least + 1);
    return advice;
}

Advice advice_join(Advice a, Advice b)
{
    if (isnan(a.least) || isnan(b.least))
        return isnan(a.least) ? b : a;
    return (Advice){.least = fmin(a.least, b.least),
                    .most = fmax(a.most, b.most),
                    .blames_rounding = a.blames_rounding && b.blames_rounding};
}

char *advice_range(Advice advice)
{
    if (isnan(advice.least))
        return NULL;
    if (advice.least >= ADVICE_MOST_RUNS)
        return g_strdup_printf("%d+", ADVICE_MOST_RUNS);
    if (advice.most > ADVICE_MOST_RUNS)
        return g_strdup_printf("%d-%d+", (int)advice.least, ADVICE_MOST_RUNS);
    return g_strdup_printf("%d-%d", (int)advice.least, (int)advice.most);
}

void advice_append(GString *text, Advice advice)
{
    if (isnan(advice.least))
        return;
    const char *remedy = advice.blames_rounding
                             ? "time more work in each run instead, or use a finer timer"
                             : ADVICE_ON_NOISE;
    if (advice.least >= ADVICE_MOST_RUNS)
        g_string_append_printf(text, " Even %d runs a side are unlikely to settle it; %s.",
                               ADVICE_MOST_RUNS, remedy);
    else if (advice.most > ADVICE_MOST_RUNS)
        g_string_append_printf(
            text, " It would take %.0f to over %d runs a side to settle; past that, %s.",
            advice.least, ADVICE_MOST_RUNS, remedy);
    else
        g_string_append_printf(text, " It would take %.0f to %.0f runs a side to settle.",
                               advice.least, advice.most);
}
