#include "analysis/reach.h"

#include "analysis/group/parts.h"
#include "base/text.h"
#include "model/suite.h"

#include <math.h>

/* The runs that counted lines, in an array for the labels of each case. */
typedef GHashTable Traces;

static Traces *find_traces(const Study *study)
{
    Traces *traces = array_groups_new();
    ARRAY_FOREACH(Run, run, study->runs)
        if (run_provenance(run)->instrument && run_facts(run, "", FACTS_REACH))
            g_ptr_array_add(array_under(traces, run->labels), run);
    return traces;
}

static const char *changes_fact(const Run *trace, const char *key)
{
    return labels_get(run_facts(trace, "", FACTS_CHANGES), key);
}

/* The newest trace of VARIANT in a case, among those that counted the lines COUNTED, if any. */
static const Run *find_trace(Traces *traces, const Labels *labels, const Variant *variant,
                             const char *counted)
{
    const Run *newest = NULL;
    ARRAY_FOREACH(const Run, run, (GPtrArray *)g_hash_table_lookup(traces, labels))
        if (run->variant == variant &&
            (!newest || run_details(run)->sequence > run_details(newest)->sequence) &&
            (!counted || code_lines_include(changes_fact(run, CHANGES_REMOVED), counted)))
            newest = run;
    return newest;
}

/* The scope of the figure that RUN has for METRIC. A query that failed in TRACE has none there. */
static const char *scope_of(const Run *run, const Metric *metric, const Run *trace)
{
    const Part *part = run_details(run)->part;
    Label member = suite_member(part ? part->labels : NULL);
    if (member.key)
        return scope_of_member(member);
    const char *own = text_intern(SCOPE_METRIC "%s", metric->name);
    return labels_get(run_facts(trace, "", FACTS_REACH), own) ? own : SCOPE_TIMED;
}

/* TRACE may be NULL. */
static Reached reaches(const Run *trace, const char *scope, const char *lines)
{
    if (text_is_empty(lines))
        return REACHED_NO;
    const Labels *executed = trace ? run_facts(trace, "", FACTS_REACH) : NULL;
    if (!labels_get(executed, scope))
        return REACHED_UNKNOWN;
    if (code_lines_overlap(labels_get(executed, scope), lines))
        return REACHED_YES;
    gboolean may_have_untimed_source = text_equal(scope, SCOPE_TIMED) &&
                                       code_lines_overlap(labels_get(executed, SCOPE_STEPS), lines);
    return may_have_untimed_source ? REACHED_UNKNOWN : REACHED_NO;
}

static Reached either(Reached a, Reached b)
{
    if (a == REACHED_YES || b == REACHED_YES)
        return REACHED_YES;
    return a == b ? a : REACHED_UNKNOWN;
}

static Reached reach_of_case(Traces *traces, const Comparison *one, const Run *run)
{
    const Variant *baseline = side_observation(one->baseline, 0)->run->variant;
    const Labels *labels = parts_whole_run(run)->labels;
    const Run *after = find_trace(traces, labels, run->variant, NULL);
    if (!after || changes_fact(after, CHANGES_AGAINST) != baseline->name ||
        baseline->revision != run->variant->revision)
        return REACHED_UNKNOWN;
    const char *scope = scope_of(run, one->subject.metric, after),
               *removed = changes_fact(after, CHANGES_REMOVED);
    Reached reached =
        either(reaches(after, scope, changes_fact(after, CHANGES_ADDED)),
               reaches(find_trace(traces, labels, baseline, removed), scope, removed));
    return changes_fact(after, CHANGES_UNTRACED) ? either(reached, REACHED_UNKNOWN) : reached;
}

/* Under --ignore, a side has the runs of several cases. */
static Reached reach_of(Traces *traces, const Comparison *one)
{
    Reached reached = REACHED_NO;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < side_count(one->candidate); i++) {
        const Run *run = side_observation(one->candidate, i)->run;
        if (g_hash_table_add(seen, (gpointer)run->labels))
            reached = either(reached, reach_of_case(traces, one, run));
    }
    return reached;
}

/*
 * A significant change in a size or a count is believed even if no timed step executed the patch,
 * since the patch may have acted in the set-up.
 */
static gboolean stands_without_reach(const Study *study, const Comparison *one)
{
    return !metric_is_timed(one->subject.metric) &&
           one->q < 1 - study->options.criteria.confidence / 100;
}

void reach_check(Study *study)
{
    g_autoptr(GHashTable) traces = find_traces(study);
    if (g_hash_table_size(traces) == 0)
        return;
    g_autoptr(GHashTable) maybe_reached = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Comparison, one, study->all_comparisons) {
        one->reached = reach_of(traces, one);
        if (one->reached == REACHED_YES ||
            (one->reached == REACHED_UNKNOWN && one->subject.metric->primary))
            g_hash_table_add(maybe_reached, (gpointer)one->candidate->name);
    }
    ARRAY_FOREACH(Comparison, one, study->all_comparisons)
        if (one->reached == REACHED_NO && !stands_without_reach(study, one) &&
            !g_hash_table_contains(maybe_reached, one->candidate->name))
            comparison_add_finding(one, FINDING_NOT_REACHED,
                                   "Nothing that was timed executed the patch.")
                ->bias = INFINITY;
}

static void changed_line_free(gpointer line)
{
    g_array_unref(((ChangedLine *)line)->visits);
    g_free(line);
}

static void patch_reach_free(gpointer reach)
{
    g_ptr_array_unref(((PatchReach *)reach)->lines);
    g_free(reach);
}

static void add_lines(PatchReach *reach, const char *text, gboolean is_removed)
{
    g_autoptr(GArray) lines = code_lines_read(text);
    for (guint i = 0; i < lines->len; i++) {
        ChangedLine line = {.line = g_array_index(lines, CodeLine, i),
                            .is_removed = is_removed,
                            .visits = g_array_new(FALSE, FALSE, sizeof(LineVisit))};
        g_ptr_array_add(reach->lines, g_memdup2(&line, sizeof line));
    }
}

/* Adds a visit for the case as a whole, and one for each of its queries. TRACE may be NULL. */
static void add_visits(PatchReach *reach, const Run *trace, gboolean of_removed)
{
    LABELS_FOREACH(scope, trace ? run_facts(trace, "", FACTS_REACH) : NULL) {
        const Labels *member = scope_member_label(scope.key);
        if (!member && !text_equal(scope.key, SCOPE_TIMED))
            continue;
        LineVisit visit = {.labels = labels_merge(trace->labels, member)};
        g_autoptr(GArray) executed = code_lines_read(scope.value);
        ARRAY_FOREACH(ChangedLine, changed, reach->lines) {
            guint found = 0;
            if (changed->is_removed != of_removed ||
                !g_array_binary_search(executed, &changed->line, code_line_compare, &found))
                continue;
            visit.executions = g_array_index(executed, CodeLine, found).executions;
            reach->executed += changed->visits->len == 0;
            g_array_append_val(changed->visits, visit);
        }
    }
}

static PatchReach *patch_reach_new(const Study *study, Traces *traces, const Comparison *first)
{
    const Variant *candidate = side_observation(first->candidate, 0)->run->variant,
                  *baseline = side_observation(first->baseline, 0)->run->variant;
    PatchReach *reach = NULL;
    ARRAY_FOREACH(const Run, run, study->runs) {
        if (run->variant != candidate || !run_provenance(run)->instrument ||
            run != find_trace(traces, run->labels, candidate, NULL) ||
            changes_fact(run, CHANGES_AGAINST) != baseline->name ||
            baseline->revision != candidate->revision)
            continue;
        const char *removed = changes_fact(run, CHANGES_REMOVED);
        if (!reach) {
            reach = g_new(PatchReach, 1);
            *reach = (PatchReach){.candidate = candidate->name,
                                  .lines = g_ptr_array_new_with_free_func(changed_line_free),
                                  .untraced = changes_fact(run, CHANGES_UNTRACED),
                                  .uncompiled = changes_fact(run, CHANGES_UNCOMPILED)};
            add_lines(reach, changes_fact(run, CHANGES_ADDED), FALSE);
            add_lines(reach, removed, TRUE);
        }
        add_visits(reach, run, FALSE);
        add_visits(reach, find_trace(traces, run->labels, baseline, removed), TRUE);
    }
    return reach;
}

static gboolean lacks_trace(Traces *traces, const Comparison *one)
{
    const Run *run = side_observation(one->candidate, 0)->run;
    const Labels *labels = parts_whole_run(run)->labels;
    const Run *after = find_trace(traces, labels, run->variant, NULL);
    if (!after)
        return TRUE;
    const char *removed = changes_fact(after, CHANGES_REMOVED);
    return !text_is_empty(removed) &&
           !find_trace(traces, labels, side_observation(one->baseline, 0)->run->variant, removed);
}

GPtrArray *reach_of_patches(const Study *study)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(patch_reach_free);
    g_autoptr(GHashTable) traces = find_traces(study);
    g_autoptr(GHashTable) by_variant = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) with_effect = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Comparison, one, g_hash_table_size(traces) ? study->comparisons : NULL) {
        gpointer variant = (gpointer)side_observation(one->candidate, 0)->run->variant;
        if (!g_hash_table_contains(by_variant, variant))
            g_hash_table_insert(by_variant, variant, patch_reach_new(study, traces, one));
        PatchReach *reach = g_hash_table_lookup(by_variant, variant);
        if (!reach)
            continue;
        array_add_once(all, reach);
        reach->is_missed |= findings_find(one->findings, FINDING_NOT_REACHED, NULL) != NULL;
        reach->has_gap |= lacks_trace(traces, one);
        if (stands_without_reach(study, one))
            g_hash_table_add(with_effect, reach);
    }
    ARRAY_FOREACH(PatchReach, reach, all)
        reach->is_missed &= !g_hash_table_contains(with_effect, reach);
    return all;
}
