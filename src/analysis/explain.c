#include "analysis/explain.h"

#include "analysis/analyse.h"
#include "analysis/estimate/family.h"
#include "analysis/group/parts.h"
#include "analysis/judge.h"
#include "base/text.h"
#include "model/counters.h"
#include "model/facts.h"

#include <math.h>

/* A counter is known by its source, since an imported figure may have any name. */
static gboolean is_counter(const Figure *figure)
{
    return figure->source && g_str_has_suffix(figure->source->name, MANIFEST_NAME);
}

static gboolean has_transactions(const Run *run)
{
    FIGURES_FOREACH(figure, run)
        if (is_counter(figure) && g_str_has_suffix(figure->metric->name, PER_TRANSACTION_SUFFIX))
            return TRUE;
    return FALSE;
}

/* A faster side does more of everything, so a total is compared only if it has no form per
 * transaction. */
static gboolean is_fair(const Run *run, const Figure *figure, gboolean per_transaction)
{
    const char *name = figure->metric->name;
    if (!per_transaction)
        return !g_str_has_suffix(name, PER_TRANSACTION_SUFFIX);
    return !run_figure(run, text_intern("%s" PER_TRANSACTION_SUFFIX, name), figure->node);
}

static void add_figure(Results *results, Run *run, const Figure *like, double value)
{
    Metric metric = {
        .name = like->metric->name, .unit = like->metric->unit, .better = BETTER_NEITHER};
    results_add_figure(results, run,
                       (Figure){.metric = results_metric(results, metric),
                                .node = like->node,
                                .source = like->source,
                                .value = value});
}

/* The study has a view of a run for each counter of a query. Those of one query get one copy. */
static Run *copy_for(Results *results, const Run *run, GHashTable *copies)
{
    g_autofree char *key =
        g_strdup_printf("%p %p", (gconstpointer)parts_whole_run(run), (gconstpointer)run->labels);
    Run *copy = g_hash_table_lookup(copies, key);
    if (copy)
        return copy;
    Variant *variant = results_variant(results, results->revisions->pdata[0], run->variant->name);
    copy = results_add_run(results, variant, run->labels, run->origin);
    *copy = *run;
    copy->variant = variant;
    copy->figures = NULL;
    g_hash_table_insert(copies, g_steal_pointer(&key), copy);
    return copy;
}

/* A primary counter is left out, since it has a verdict among the results. */
static void copy_counters(Results *results, Run *copy, const Run *run, gboolean per_transaction)
{
    FIGURES_FOREACH(figure, run)
        if (is_counter(figure) && !figure->metric->primary &&
            is_fair(run, figure, per_transaction) &&
            !text_equal(figure->metric->name, WAIT_SAMPLES_METRIC))
            add_figure(results, copy, figure, figure->value);
}

/* A run that sampled waits and never saw one of EVENTS has 0 for it. */
static void add_zeros(Results *results, Run *copy, const Run *run, const GPtrArray *events)
{
    ARRAY_FOREACH(const Figure, event, events)
        if (!event->metric->primary && counter_has_waits(run, event->node))
            add_figure(results, copy, event, 0);
}

/* One figure for each wait event that any of RUNS saw on each node. */
static GPtrArray *wait_events(const GPtrArray *runs)
{
    GPtrArray *events = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, runs)
        FIGURES_FOREACH(figure, run)
            if (text_after(figure->metric->name, WAIT_EVENT_PREFIX) && is_counter(figure) &&
                g_hash_table_add(
                    seen, (gpointer)text_intern("%s %s", figure->node, figure->metric->name)))
                g_ptr_array_add(events, (gpointer)figure);
    return events;
}

static gboolean has_counters(const Run *run)
{
    FIGURES_FOREACH(figure, run)
        if (is_counter(figure))
            return TRUE;
    return FALSE;
}

static Results *counters_of(const Study *study)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GHashTable) cases_in_totals = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Run, run, study->runs) {
        if (!run_is_ok(run) || !has_counters(run))
            continue;
        g_ptr_array_add(runs, run);
        if (!has_transactions(run))
            g_hash_table_add(cases_in_totals, (gpointer)study_case_of(study, run));
    }
    Results *results = results_new();
    results_copy_revision(results, study->revision);
    g_autoptr(GPtrArray) events = wait_events(runs);
    g_autoptr(GHashTable) copies = text_table_new();
    ARRAY_FOREACH(const Run, run, runs)
        copy_counters(results, copy_for(results, run, copies), run,
                      !g_hash_table_contains(cases_in_totals, study_case_of(study, run)));
    ARRAY_FOREACH(const Run, run, runs)
        add_zeros(results, copy_for(results, run, copies), run, events);
    return results;
}

/*
 * A percentage must also move by the margin in points, since a wait that goes from 0.1% of the
 * samples to 0.3% explains nothing.
 */
static gboolean has_moved(const Comparison *comparison, double margin)
{
    double difference = fabs(comparison->candidate->median - comparison->baseline->median);
    return comparison->verdict == VERDICT_CHANGED && !comparison->within_margin &&
           difference > (text_equal(comparison->subject.metric->unit, "%") ? margin : 0);
}

Explanation *explain_study(const Study *study)
{
    StudyOptions options = study->options;
    options.baseline = study_baseline(study);
    options.metrics = NULL;
    options.all_metrics = TRUE;
    g_autoptr(Explanation) explanation = g_new0(Explanation, 1);
    explanation->moved = g_ptr_array_new();
    explanation->results = counters_of(study);
    g_autoptr(GError) nothing_to_compare = NULL;
    explanation->study = study_new(explanation->results, &options, &nothing_to_compare);
    if (!explanation->study)
        return NULL;

    /*
     * All the counters are adjusted together. With a dozen judged apart, most reports would show a
     * false move.
     */
    family_adjust(explanation->study->comparisons);
    judge_family(explanation->study->comparisons, options.criteria);
    ARRAY_FOREACH(Comparison, comparison, explanation->study->comparisons) {
        explanation->tested += !isnan(comparison->p);
        if (has_moved(comparison, options.criteria.margin))
            g_ptr_array_add(explanation->moved, comparison);
    }
    return g_steal_pointer(&explanation);
}

void explain_free(Explanation *explanation)
{
    g_ptr_array_unref(explanation->moved);
    g_clear_pointer(&explanation->study, study_free);
    results_free(explanation->results);
    g_free(explanation);
}
