#include "analysis/estimate/power.h"

#include "analysis/estimate/family.h"
#include "analysis/estimate/noise.h"
#include "analysis/group/parts.h"
#include "analysis/group/selection.h"
#include "base/text.h"
#include "stats/power.h"

#include <math.h>

enum { MOST_RUNS_WORTH_NAMING = 1000000 };

/* The direction matters, since on the logarithms a rise of 5% is smaller than a fall of 5%. */
static double loss_distance(const Metric *metric, double percent)
{
    gboolean loss_is_a_fall = !metric || metric->better == BETTER_HIGHER;
    return loss_is_a_fall ? -log1p(-percent / 100) : log1p(percent / 100);
}

/*
 * To be detected, a single loss must be significant at alpha divided by the number of comparisons.
 * Ruling out a loss needs no such adjustment.
 */
static void add_need(GArray *needs, Need need, const Goal *goal)
{
    const Metric *metric = need.subject.metric;
    double alpha = 1 - goal->criteria.confidence / 100, power = goal->power / 100;
    gboolean has_two_edges = metric && metric->better == BETTER_NEITHER;
    need.to_detect = NAN;
    if (goal->change > goal->criteria.margin)
        need.to_detect = power_rounds(need.noise, need.lent_freedom,
                                      loss_distance(metric, goal->change) - need.rounding,
                                      alpha / need.comparisons, power);
    need.to_rule_out = power_rounds(need.noise, need.lent_freedom,
                                    loss_distance(metric, goal->criteria.margin) - need.rounding,
                                    alpha, has_two_edges ? (1 + power) / 2 : power);
    g_array_append_val(needs, need);
}

void power_add_stated(GArray *needs, double noise, int cases, int variants, const Goal *goal)
{
    Need need = {.noise = noise, .comparisons = cases * (variants - 1.0), .to_settle = NO_ADVICE};
    need.round_seconds = goal->run_seconds * cases * variants;
    add_need(needs, need, goal);
}

static double side_seconds(const Side *side, const Goal *goal)
{
    if (!isnan(goal->run_seconds))
        return goal->run_seconds;
    double total = 0, count = 0;
    for (guint i = 0; i < side_count(side); i++) {
        double seconds = run_details(side_observation(side, i)->run)->seconds;
        total += seconds;
        count += seconds > 0;
    }
    return count ? total / count : NAN;
}

void power_add_study(GArray *needs, const Study *study, const Goal *goal)
{
    ARRAY_FOREACH(const Comparison, one, study->comparisons) {
        Need need = {.subject = one->subject, .variant = one->candidate->name};
        need.noise = noise_per_run(one);
        need.lent_freedom = one->untrimmed_shift.lent_freedom;
        need.rounding = one->untrimmed_shift.rounding;
        need.to_settle = advice_for(one, goal->criteria);
        need.comparisons = one->family_size;
        need.round_seconds = side_seconds(one->baseline, goal) + side_seconds(one->candidate, goal);
        add_need(needs, need, goal);
    }
}

void power_add_lone_variant(GArray *needs, const Results *results, const StudyOptions *options,
                            const Goal *goal)
{
    g_assert(results->runs->len > 0);
    const Run *first = results->runs->pdata[0];
    g_autoptr(GPtrArray) variants = text_array(WORDS(first->variant->name));
    g_autoptr(GPtrArray) runs = g_ptr_array_copy(results->runs, NULL, NULL);
    g_auto(Arena) views = {0};
    parts_split(runs, &views);
    g_autoptr(Grouping) grouping = grouping_new(runs, variants, options);
    g_autoptr(Families) families =
        families_new(grouping, study_options_share_noise(options, first->variant->revision));
    ARRAY_FOREACH(const GroupCell, cell, grouping->cells) {
        if (!selection_has_metric(options, cell->subject.metric) ||
            !grouping_is_wanted(options, &cell->subject, NULL))
            continue;
        const Side *side = cell->sides->pdata[0];
        Need need = {.subject = cell->subject, .variant = side->name, .to_settle = NO_ADVICE};
        need.noise = noise_per_run_of_side(side);
        need.comparisons = family_count_cells(families, cell->subject.metric);
        need.round_seconds = 2 * side_seconds(side, goal);
        add_need(needs, need, goal);
    }
}

double power_runs_needed(const Comparison *comparison, guint tested, Criteria criteria)
{
    double alpha = 1 - criteria.confidence / 100, runs = noise_runs_behind(comparison);
    Shift shift = comparison->shift, untrimmed = comparison->untrimmed_shift;
    double to_clear = 0, to_fit_in_margin = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        double room = comparison_room_to_edge(comparison, shift, sign, criteria.margin);
        double to_edge = shift_runs_to_clear(shift, runs, room, alpha);
        to_fit_in_margin = fmax(to_fit_in_margin, to_edge);
        if (!comparison_is_unwanted(comparison, sign))
            continue;
        room = comparison_room_to_edge(comparison, untrimmed, sign, criteria.margin);
        to_clear = fmax(fmax(to_clear, to_edge), shift_runs_to_clear(untrimmed, runs, room, alpha));
    }
    /* The exact figure is costly among many comparisons, and seldom the smaller one. */
    double to_show = shift_least_runs_to_clear(shift, runs, fabs(shift.estimate), alpha / tested);
    if (comparison_has_hollow_gain(comparison))
        to_show = INFINITY;
    else if (to_show < fmin(to_clear, to_fit_in_margin))
        to_show = shift_runs_to_clear(shift, runs, fabs(shift.estimate), alpha / tested);
    double needed = ceil(to_show < to_fit_in_margin ? fmin(to_show, to_clear) : to_clear);
    return needed <= MOST_RUNS_WORTH_NAMING ? needed : NAN;
}
