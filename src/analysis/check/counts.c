#include "analysis/check/counts.h"

#include "analysis/check/gaps.h"
#include "analysis/estimate/estimator.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "model/counts.h"
#include "model/suite.h"

enum { MOST_NAMED = 3 };

static char *key_of(const Comparison *one, const char *metric, const char *node,
                    const Labels *labels)
{
    return g_strdup_printf("%p %p %p %s\n%s", (const void *)one->candidate->name,
                           (const void *)one->subject.machine, (const void *)labels,
                           metric ? metric : "", node ? node : "");
}

/*
 * The key of the time that COUNT belongs with. A query's count has the same labels as its time. A
 * step's count has labels of its own, which its time lacks.
 */
static char *key_of_time(const Comparison *count)
{
    const Part *part = run_details(side_observation(count->baseline, 0)->run)->part;
    const Labels *labels = count->subject.labels;
    if (!suite_member(part->labels).key)
        labels = labels_except(labels, part->labels);
    return key_of(count, labels_get(part->facts, PART_TIMED_METRIC),
                  labels_get(part->facts, PART_TIMED_NODE), labels);
}

GHashTable *counts_find_times(const Study *study)
{
    g_autoptr(GHashTable) by_key = text_table_new();
    ARRAY_FOREACH(Comparison, one, study->counter ? study->all_comparisons : NULL)
        if (!one->is_count)
            g_hash_table_insert(
                by_key,
                key_of(one, one->subject.metric->name, one->subject.node, one->subject.labels),
                one);
    GHashTable *times = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Comparison, one, study->counter ? study->all_comparisons : NULL) {
        g_autofree char *key = one->is_count ? key_of_time(one) : NULL;
        if (key)
            g_hash_table_insert(times, one, g_hash_table_lookup(by_key, key));
    }
    return times;
}

void counts_check(const Study *study)
{
    g_autoptr(GHashTable) times = counts_find_times(study);
    ARRAY_FOREACH(Comparison, count, study->counter ? study->all_comparisons : NULL) {
        if (count->is_count && !estimator_has_steady_counts(count))
            comparison_add_finding(count, FINDING_UNSTEADY_COUNT,
                                   "The work is unsteady: its count varies by more than %s%% from "
                                   "run to run, so it is judged like a time.",
                                   number_exact(COUNT_TOLERANCE).text);
        const Comparison *time = g_hash_table_lookup(times, count);
        ARRAY_FOREACH(const Finding, finding, time ? time->findings : NULL)
            if (finding->severity == SEVERITY_INVALID)
                comparison_add_finding(count, finding->code, "%s", finding->text);
    }
}

/* Says how the two verdicts disagree. NULL if they agree, or if either is still open. */
static const char *disagreement(Verdict count, Verdict time)
{
    if (count == VERDICT_NO_REGRESSION && time == VERDICT_REGRESSION)
        return "it is slower without more instructions";
    if (count == VERDICT_NO_REGRESSION && time == VERDICT_IMPROVEMENT)
        return "it is faster without fewer instructions";
    if (count == VERDICT_IMPROVEMENT && time == VERDICT_REGRESSION)
        return "it is slower with fewer instructions";
    if (count == VERDICT_REGRESSION && time == VERDICT_IMPROVEMENT)
        return "it is faster with more instructions";
    if (count == VERDICT_REGRESSION && time == VERDICT_NO_REGRESSION)
        return "it has more instructions, but no loss in time beyond the margin";
    return NULL;
}

static void note_counter(Study *study, const Comparison *count)
{
    study_note(study,
               "Instructions were counted by %s, and have a margin of %s%%. A count can show a "
               "cost, but clears no patch: it sees no caches, locks or I/O.",
               instrument_title(study->counter),
               number_exact(comparison_criteria(count, study->options.criteria).margin).text);
}

void counts_compare_with_times(Study *study)
{
    g_autoptr(GHashTable) times = counts_find_times(study);
    const Comparison *any = NULL;
    guint disagreeing = 0;
    ARRAY_FOREACH(Comparison, count, study->counter ? study->comparisons : NULL) {
        const Comparison *time = g_hash_table_lookup(times, count);
        const char *how = time ? disagreement(count->verdict, time->verdict) : NULL;
        any = count->is_count ? count : any;
        if (!how)
            continue;
        comparison_add_finding(count, FINDING_TIME_DISAGREES, "Time and count disagree: %s.", how);
        if (disagreeing++ < MOST_NAMED)
            study_note(study, "Time and count disagree for %s with %s%s%s: %s.",
                       count->candidate->name, labels_text(count->subject.labels),
                       *count->subject.node ? ", counted on " : "", count->subject.node, how);
    }
    if (disagreeing > MOST_NAMED)
        study_note(study, "Time and count disagree in %u more comparison%s.",
                   disagreeing - MOST_NAMED, text_plural(disagreeing - MOST_NAMED));
    if (any)
        note_counter(study, any);
}

gboolean counts_check_not_alone(const Study *study, GError **error)
{
    if (!study->counter)
        return TRUE;
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        if (!one->is_count && gaps_counts(study, one))
            return TRUE;
    error_input(error, "--fail-on cannot pass on counts of instructions alone");
    error_detail(error, "They see no caches, locks or I/O.");
    return error_hint(error, "Judge a time as well, with another --metric or with none.");
}
