#include "analysis/history/chain.h"

#include "analysis/analyse.h"
#include "base/date.h"
#include "model/facts.h"

#include <math.h>

enum { LEAST_LINKS_OF_A_DRIFT = 5 };

/* Strict, since the same stretch is tested again every night. */
static const double DRIFT_ALPHA = 0.001;

typedef struct {
    Trend *trend;
    double measured; /* the median that its last point stands for */
} Chain;

static const Variant *side_of_night(const Revision *night, const char *name)
{
    return labels_get(night->facts, FACT_WATCH) ? revision_variant(night, name) : NULL;
}

static const TrendPoint *last_point(const Trend *trend)
{
    return trend->points->len ? trend_point(trend, trend->points->len - 1) : NULL;
}

/* Where the series goes from its last point, if what was measured as FROM is now TO. */
static double follow(const Chain *chain, double from, double to)
{
    const TrendPoint *last = last_point(chain->trend);
    if (!last)
        return to;
    return last->median > 0 && from > 0 && to > 0 ? last->median * to / from
                                                  : last->median + to - from;
}

/* Adds the runs of SIDE, all moved so that their median is LEVEL. */
static TrendPoint *add_point(Chain *chain, const Variant *variant, const Side *side, double level)
{
    g_autofree double *values = g_new(double, side_count(side));
    for (guint i = 0; i < side_count(side); i++) {
        double value = side_observation(side, i)->value;
        values[i] = level > 0 && side->median > 0 ? value * level / side->median
                                                  : value + level - side->median;
    }
    TrendPoint *point = trend_add_point(chain->trend, variant, values, side_count(side));
    point->link = (Shift){NAN, NAN, NAN};
    chain->measured = side->median;
    return point;
}

/*
 * START stands for the commit that ONE is measured against. Where a case has missed some nights,
 * no pair leads there, so the series follows the plain medians across the gap, and judges nothing.
 */
static void add_link(Chain *chain, const Comparison *one, const Variant *start)
{
    const Side *before = one->baseline, *after = one->candidate;
    if (!last_point(chain->trend) || last_point(chain->trend)->variant->commit != start->commit)
        add_point(chain, start, before, follow(chain, chain->measured, before->median));
    double level = last_point(chain->trend)->median;
    double to = one->scale == SCALE_LOGARITHM && !isnan(one->shift.estimate)
                    ? before->median * exp(one->shift.estimate)
                    : after->median;
    const Run *run = side_observation(after, 0)->run;
    TrendPoint *point = add_point(chain, run->variant, after, follow(chain, before->median, to));
    if (one->scale == SCALE_LOGARITHM)
        point->link = one->shift;
    point->night = (TrendNewest){level, {NAN, NAN, NAN}, one->p, one->verdict};
    if (one->scale != SCALE_ABSOLUTE)
        point->night.size = (Percentages){one->estimate, one->low, one->high};
    chain->trend->is_throttled = findings_find(one->findings, FINDING_RATE_LIMIT, NULL) != NULL;
}

/* Machines may differ from night to night, since each night has both its sides on one. */
static void add_night(GPtrArray *trends, GHashTable *chains, const Study *study,
                      const StudyOptions *asked, const Variant *start)
{
    ARRAY_FOREACH(const Comparison, one, study ? study->comparisons : NULL) {
        if (one->verdict == VERDICT_INVALID || one->is_count ||
            !grouping_is_wanted(asked, &one->subject, WATCH_TIP))
            continue;
        Subject subject = one->subject;
        subject.machine = NULL;
        Chain *chain = g_hash_table_lookup(chains, &subject);
        if (!chain) {
            chain = g_memdup2(&(Chain){trend_new(subject, one->candidate->name)}, sizeof *chain);
            chain->trend->is_chained = TRUE;
            g_hash_table_insert(chains, &chain->trend->subject, chain);
            g_ptr_array_add(trends, chain->trend);
        }
        add_link(chain, one, start);
    }
}

/* A night that was given up is run again from the same commit, and only the last try counts. */
static GPtrArray *list_nights(const Results *results, const char *until)
{
    GPtrArray *nights = g_ptr_array_new();
    const char *last_start = NULL;
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        if (!side_of_night(revision, WATCH_TIP) || !date_is_within(revision->date, NULL, until))
            continue;
        const Variant *start = side_of_night(revision, WATCH_PREVIOUS);
        if (start && last_start && start->commit == last_start)
            g_ptr_array_remove_index(nights, nights->len - 1);
        last_start = start ? start->commit : NULL;
        g_ptr_array_add(nights, revision);
    }
    return nights;
}

gboolean chain_gather(GPtrArray *trends, const Results *results, const StudyOptions *options,
                      const char *until)
{
    g_autoptr(GPtrArray) nights = list_nights(results, until);
    g_autoptr(GHashTable) runs_of = nights->len ? results_group_by_revision(results) : NULL;
    g_autoptr(GHashTable) chains = g_hash_table_new_full(subject_hash, subject_equal, NULL, g_free);
    StudyOptions of_night = *options;
    of_night.baseline = NULL;
    of_night.by = of_night.where = NULL;
    const Variant *last_tip = NULL;
    gboolean has_pair = FALSE;
    ARRAY_FOREACH(const Revision, night, nights) {
        const Variant *start = side_of_night(night, WATCH_PREVIOUS);
        if (start) {
            g_autoptr(Study) study = study_in_history(results, runs_of, night, &of_night);
            add_night(trends, chains, study, options,
                      last_tip && last_tip->commit == start->commit ? last_tip : start);
            has_pair |= study != NULL;
        }
        last_tip = side_of_night(night, WATCH_TIP);
    }
    return has_pair;
}

/* Losses that are each too small to show can add up over the points from FIRST to LAST. */
static void add_drift(Trend *trend, guint first, guint last, Criteria criteria)
{
    if (last < first + LEAST_LINKS_OF_A_DRIFT)
        return;
    Shift total = trend_sum_links(trend, first, last);
    ChangePoint drift = {.at = first + 1,
                         .last = last,
                         .before = trend_point(trend, first)->median,
                         .after = trend_point(trend, last)->median,
                         .size = shift_percentages(total, criteria.confidence / 100),
                         .p = shift_p_value(total),
                         .verdict = verdict_on_change(trend->subject.metric, total.estimate)};
    for (guint at = drift.at; at <= last && !drift.note; at++)
        if (fabs(100 * expm1(trend_sum_links(trend, at, last).estimate)) <= criteria.margin)
            drift.note = trend_note_at(trend, at, trend_acceptance_key(trend));
    if (drift.p < DRIFT_ALPHA && fabs(drift.size.change) > criteria.margin)
        g_array_append_val(trend->steps, drift);
}

void chain_find_changes(Trend *trend, Criteria criteria)
{
    guint first = 0, links = 0;
    double variance = 0;
    for (guint at = 0; at < trend->points->len; at++) {
        TrendPoint *point = &g_array_index(trend->points, TrendPoint, at);
        TrendNewest *night = &point->night;
        point->level = point->median;
        night->note = trend_note_at(trend, at, trend_acceptance_key(trend));
        gboolean is_step = verdict_is_change(night->verdict), is_linked = !isnan(point->link.error);
        variance += is_linked ? point->link.error * point->link.error : 0;
        links += is_linked;
        if (at == 0 || (is_linked && !is_step))
            continue;
        add_drift(trend, first, at - 1, criteria);
        first = at;
        ChangePoint step = {at,          at,       night->level,   point->median,
                            night->size, night->p, night->verdict, night->note};
        if (is_step)
            g_array_append_val(trend->steps, step);
    }
    add_drift(trend, first, trend->points->len - 1, criteria);
    trend->noise = links ? 100 * sqrt(variance / links) : NAN;
}
