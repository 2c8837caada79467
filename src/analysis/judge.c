#include "analysis/judge.h"

#include "analysis/estimate/power.h"
#include "analysis/parallel.h"

#include <math.h>

/* Each look is another chance for a fluke, so stopping asks for far more than a verdict does. */
#define STOPPING_ALPHA 0.001

static gboolean rules_out(const Grounds *grounds, Shift shift, int sign, double alpha)
{
    shift.estimate =
        sign * ((sign > 0 ? grounds->margin_high : grounds->margin_low) - shift.estimate);
    shift.estimate -= grounds->bias;
    return shift.error == 0 ? shift.estimate >= shift.rounding : shift_is_above(shift, 0, alpha);
}

/* A stall that trimming would hide must be ruled out too. */
static gboolean is_cleared(const Grounds *grounds, double alpha)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        if (grounds->better == (sign > 0 ? BETTER_HIGHER : BETTER_LOWER))
            continue;
        if (!rules_out(grounds, grounds->shift, sign, alpha) ||
            !rules_out(grounds, grounds->untrimmed_shift, sign, alpha))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_shown(const Grounds *grounds, double alpha)
{
    Shift beyond_bias = grounds->shift;
    beyond_bias.rounding += grounds->bias;
    return grounds->q < alpha && (grounds->bias == 0 || shift_p_value(beyond_bias) < alpha);
}

Verdict judge(Grounds grounds, double alpha)
{
    if (grounds.is_invalid)
        return VERDICT_INVALID;
    if (isnan(grounds.p))
        return VERDICT_TOO_FEW_RUNS;
    Verdict change = verdict_on_change(&(Metric){.better = grounds.better}, grounds.shift.estimate);
    gboolean is_hollow = change == VERDICT_IMPROVEMENT &&
                         grounds.shift.estimate * grounds.untrimmed_shift.estimate < 0;
    if (is_shown(&grounds, alpha) && !is_hollow &&
        !(rules_out(&grounds, grounds.shift, -1, alpha) &&
          rules_out(&grounds, grounds.shift, 1, alpha)))
        return change;
    if (is_cleared(&grounds, alpha))
        return change == VERDICT_CHANGED ? VERDICT_UNCHANGED : VERDICT_NO_REGRESSION;
    if (change == VERDICT_REGRESSION && grounds.p < alpha)
        return VERDICT_SUSPECT;
    return VERDICT_INCONCLUSIVE;
}

Grounds judge_grounds_of_shift(Shift shift, Better better, double margin)
{
    double p = shift_p_value(shift);
    return (Grounds){.better = better,
                     .shift = shift,
                     .untrimmed_shift = shift,
                     .p = p,
                     .q = p,
                     .margin_low = -margin,
                     .margin_high = margin};
}

/* OBSTACLE may be NULL. */
static Grounds grounds_of(const Comparison *comparison, const Finding *obstacle, double margin)
{
    return (Grounds){.better = comparison->subject.metric->better,
                     .shift = comparison->shift,
                     .untrimmed_shift = comparison->untrimmed_shift,
                     .p = comparison->p,
                     .q = comparison->q,
                     .margin_low = comparison_from_percent(comparison, -margin),
                     .margin_high = comparison_from_percent(comparison, margin),
                     .bias = obstacle ? comparison_from_percent(comparison, obstacle->bias) : 0,
                     .is_invalid = obstacle && obstacle->severity == SEVERITY_INVALID};
}

static gboolean is_open(Verdict verdict)
{
    return verdict == VERDICT_SUSPECT || verdict == VERDICT_INCONCLUSIVE;
}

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

typedef struct {
    Criteria criteria;
    guint tested; /* the members that have a p value */
} FamilyTerms;

static void judge_member(gpointer item, gconstpointer data)
{
    Comparison *one = item;
    const FamilyTerms *shared = data;
    Criteria criteria = comparison_criteria(one, shared->criteria);
    double alpha = 1 - criteria.confidence / 100;
    const Finding *gravest = findings_gravest(one->findings);
    one->bare_verdict = judge(grounds_of(one, NULL, criteria.margin), alpha);
    one->verdict =
        gravest ? judge(grounds_of(one, gravest, criteria.margin), alpha) : one->bare_verdict;
    one->obstacle = one->verdict == VERDICT_INVALID || is_open(one->verdict) ? gravest : NULL;
    one->within_margin =
        one->scale != SCALE_ABSOLUTE && one->low < criteria.margin && one->high > -criteria.margin;
    if (is_open(one->verdict) && !one->obstacle) {
        one->runs_needed = power_runs_needed(one, shared->tested, criteria);
        one->worst_loss = worst_loss(one, criteria);
    }
}

void judge_family(const GPtrArray *family, Criteria common)
{
    FamilyTerms shared = {.criteria = common};
    ARRAY_FOREACH(const Comparison, one, family)
        shared.tested += !isnan(one->p);
    parallel_for_each(family, judge_member, &shared);
}

gboolean judge_is_decided(const Comparison *comparison, guint family_size, Criteria criteria)
{
    Grounds grounds =
        grounds_of(comparison, findings_gravest(comparison->findings), criteria.margin);
    grounds.q = grounds.p;
    Verdict strict = judge(grounds, fmin(STOPPING_ALPHA, 0.05 / family_size));
    Verdict ordinary = judge(grounds, 1 - criteria.confidence / 100);
    if (strict == VERDICT_TOO_FEW_RUNS)
        return FALSE;
    /*
     * Go on while the ordinary test sees a change that the strict one does not, even if the strict
     * one rules out a loss. The report would otherwise claim a change after too few rounds.
     */
    if (verdict_is_change(ordinary) && comparison->p >= STOPPING_ALPHA / family_size)
        return FALSE;
    /* No number of rounds gets past a bias that has no bound. */
    return !is_open(strict) || isinf(grounds.bias);
}
