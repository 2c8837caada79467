#include "analysis/compare/judge.h"

#include "analysis/compare/power.h"

#include <math.h>

/* Where trimming hides a loss, the untrimmed interval is the one that fails to rule it out. */
static double worst_loss(const Comparison *comparison, Criteria criteria)
{
    double worst = fmax(comparison_is_unwanted(comparison, -1) ? -comparison->low : 0,
                        comparison_is_unwanted(comparison, 1) ? comparison->high : 0);
    if (worst >= (comparison->scale == SCALE_ABSOLUTE ? G_MINDOUBLE : criteria.margin))
        return worst;
    Shift shift = comparison->untrimmed_shift;
    double half_width = shift_half_width(shift, criteria.confidence / 100);
    for (int sign = -1; sign <= 1; sign += 2)
        if (comparison_is_unwanted(comparison, sign))
            worst = fmax(worst, sign * comparison_to_percent(comparison,
                                                             shift.estimate + sign * half_width));
    return worst;
}

void judge_family(const GPtrArray *family, Criteria criteria)
{
    guint tested = 0;
    ARRAY_FOREACH(const Comparison, one, family)
        tested += !isnan(one->p);
    double alpha = 1 - criteria.confidence / 100;
    ARRAY_FOREACH(Comparison, one, family) {
        one->verdict = comparison_verdict_at(one, one->q, alpha, criteria.margin);
        one->within_margin = one->scale != SCALE_ABSOLUTE && one->low < criteria.margin &&
                             one->high > -criteria.margin;
        if (one->verdict == VERDICT_SUSPECT || one->verdict == VERDICT_INCONCLUSIVE) {
            one->runs_needed = power_runs_needed(one, tested, criteria);
            one->worst_loss = worst_loss(one, criteria);
        }
    }
}
