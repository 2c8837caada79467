#include "analysis/review.h"

#include "analysis/group/parts.h"
#include "base/percent.h"
#include "model/crash.h"
#include "model/facts.h"
#include "model/regress.h"
#include "model/suite.h"

#include <math.h>

gboolean review_is(const Revision *revision)
{
    return labels_get(revision->facts, FACT_REVIEW) != NULL;
}

const char *review_fatal_workload(const Run *run)
{
    return labels_get(run_facts(run, "", FACTS_ENDED_IN), LABEL_WORKLOAD);
}

GPtrArray *review_fatal_workloads(const GPtrArray *runs)
{
    GPtrArray *names = g_ptr_array_new();
    ARRAY_FOREACH(const Run, run, runs)
        if (review_fatal_workload(run))
            array_add_once(names, review_fatal_workload(run));
    return names;
}

gboolean review_saw_crash(const Revision *revision, const GPtrArray *runs)
{
    ARRAY_FOREACH(const Run, run, runs)
        if (run_facts(run, "", FACTS_CRASH) && labels_get(run->variant->facts, FACT_PATCHES))
            return TRUE;
    for (const char *const *key = WORDS(FACT_REGRESS_REACH, FACT_REGRESS_PLANS); *key; key++) {
        g_autoptr(RegressResult) result = regress_result_read(revision->facts, *key);
        ARRAY_FOREACH(const RegressStatement, crash, result ? result->crashes : NULL)
            if (crash->variant != result->baseline)
                return TRUE;
    }
    return FALSE;
}

static void outcome_free(gpointer outcome)
{
    g_ptr_array_unref(((WorkloadOutcome *)outcome)->resized);
    g_free(outcome);
}

static gboolean has_verdict(const Comparison *comparison, Verdict verdict)
{
    return comparison && comparison->verdict == verdict;
}

/* A loss at another size counts, even if the workload showed none at its own size. */
static const Comparison *find_slower(const WorkloadOutcome *outcome)
{
    if (has_verdict(outcome->time, VERDICT_REGRESSION))
        return outcome->time;
    const Comparison *slower = NULL;
    ARRAY_FOREACH(const Comparison, one, outcome->resized)
        slower = has_verdict(one, VERDICT_REGRESSION) ? one : slower;
    return slower;
}

/* Link order or malloc's free lists can move a count by tenths of a percent, hence the margin. */
static gboolean has_count(const WorkloadOutcome *outcome, Verdict verdict)
{
    return has_verdict(outcome->count, verdict) && !outcome->count->within_margin;
}

OutcomeKind outcome_kind(const WorkloadOutcome *outcome)
{
    if (has_verdict(outcome->time, VERDICT_INVALID))
        return OUTCOME_INVALID;
    if (find_slower(outcome))
        return OUTCOME_SLOWER;
    if (has_verdict(outcome->time, VERDICT_IMPROVEMENT))
        return OUTCOME_FASTER;
    if (has_count(outcome, VERDICT_REGRESSION))
        return OUTCOME_COSTLIER;
    if (has_count(outcome, VERDICT_IMPROVEMENT))
        return OUTCOME_CHEAPER;
    return has_verdict(outcome->time, VERDICT_SUSPECT) ? OUTCOME_SUSPECT : OUTCOME_NO_CHANGE;
}

const Comparison *outcome_evidence(const WorkloadOutcome *outcome)
{
    OutcomeKind kind = outcome_kind(outcome);
    if (kind == OUTCOME_SLOWER)
        return find_slower(outcome);
    gboolean is_by_count = kind == OUTCOME_COSTLIER || kind == OUTCOME_CHEAPER;
    return is_by_count || !outcome->time ? outcome->count : outcome->time;
}

int outcome_growth(const WorkloadOutcome *outcome)
{
    const Comparison *small = array_at(outcome->resized, 0);
    const Comparison *large = array_at(outcome->resized, outcome->resized->len - 1);
    return small ? (large->low > small->high) - (large->high < small->low) : 0;
}

double outcome_change(const Comparison *comparison)
{
    return isnan(comparison->estimate) ? comparison->change : comparison->estimate;
}

const char *outcome_script(const Comparison *comparison)
{
    return comparison ? parts_fact(comparison->candidate, PART_SCRIPT) : NULL;
}

static double size_of_change(const WorkloadOutcome *outcome)
{
    return percent_distance(outcome_change(outcome_evidence(outcome)));
}

static int weightiest_first(gconstpointer a, gconstpointer b)
{
    int order = (int)outcome_kind(a) - (int)outcome_kind(b);
    double x = size_of_change(a), y = size_of_change(b);
    return order ? order : (x < y) - (x > y);
}

static int smallest_first(gconstpointer a, gconstpointer b)
{
    return text_compare_naturally(labels_get(((const Comparison *)a)->subject.labels, LABEL_SIZE),
                                  labels_get(((const Comparison *)b)->subject.labels, LABEL_SIZE));
}

static gboolean is_resized(const Comparison *comparison)
{
    return outcome_script(comparison) && labels_get(comparison->subject.labels, LABEL_SIZE);
}

static WorkloadOutcome *find_outcome(const GPtrArray *outcomes, const Comparison *comparison)
{
    const char *name = labels_get(comparison->subject.labels, LABEL_WORKLOAD);
    ARRAY_FOREACH(WorkloadOutcome, outcome, outcomes)
        if (outcome->name == name && outcome->candidate == comparison->candidate->name)
            return outcome;
    return NULL;
}

/* An experiment may be judged by several metrics, and each of those has an outcome. */
static void add_comparison(GPtrArray *outcomes, const Comparison *comparison)
{
    WorkloadOutcome *outcome = find_outcome(outcomes, comparison);
    if (!outcome || (comparison->is_count ? outcome->count : outcome->time)) {
        outcome = g_new(WorkloadOutcome, 1);
        *outcome = (WorkloadOutcome){.name = labels_get(comparison->subject.labels, LABEL_WORKLOAD),
                                     .candidate = comparison->candidate->name,
                                     .resized = g_ptr_array_new()};
        g_ptr_array_add(outcomes, outcome);
    }
    if (comparison->is_count)
        outcome->count = comparison;
    else
        outcome->time = comparison;
}

GPtrArray *review_outcomes(const Study *study)
{
    GPtrArray *outcomes = g_ptr_array_new_with_free_func(outcome_free);
    g_autoptr(GPtrArray) resized = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, one, study->comparisons)
        if (is_resized(one))
            g_ptr_array_add(resized, one);
        else if (labels_get(one->subject.labels, LABEL_WORKLOAD))
            add_comparison(outcomes, one);
    array_sort(resized, smallest_first);
    ARRAY_FOREACH(Comparison, one, resized) {
        const WorkloadOutcome *outcome = find_outcome(outcomes, one);
        if (outcome)
            g_ptr_array_add(outcome->resized, one);
        else
            add_comparison(outcomes, one);
    }
    array_sort(outcomes, weightiest_first);
    return outcomes;
}
