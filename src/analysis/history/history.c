#include "analysis/history/history.h"

#include "analysis/check/validity.h"
#include "analysis/group/parts.h"
#include "analysis/group/rounds.h"
#include "analysis/group/selection.h"
#include "analysis/history/chain.h"
#include "analysis/history/changes.h"
#include "analysis/history/newest.h"
#include "base/date.h"
#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"

#include <string.h>

void history_free(History *history)
{
    g_ptr_array_unref(history->revisions);
    g_ptr_array_unref(history->trends);
    arena_clear(&history->views);
    g_free(history);
}

gboolean history_watches(const History *history, const Trend *trend)
{
    return trend->subject.metric->primary || array_length(history->options.metrics);
}

/* The runs up to the end of the window, revision by revision. Fills in the revisions in view. */
static GPtrArray *select_runs(History *history, const Results *results, HistoryWindow window)
{
    g_autoptr(GHashTable) runs_of = results_group_by_revision(results);
    GPtrArray *runs = g_ptr_array_new();
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        GPtrArray *own = g_hash_table_lookup(runs_of, revision);
        if (!own || !date_is_within(revision->date, NULL, window.until))
            continue;
        g_ptr_array_extend(runs, own, NULL, NULL);
        if (date_is_within(revision->date, window.since, NULL))
            g_ptr_array_add(history->revisions, revision);
    }
    if (window.last && history->revisions->len > (guint)window.last)
        g_ptr_array_remove_range(history->revisions, 0, history->revisions->len - window.last);
    rounds_drop_replaced(runs);
    parts_split(runs, &history->views);
    return runs;
}

/* KNOWN keeps the answer for each pair of revisions, which all the series have in common. */
static const char *declared_difference(GHashTable *known, const Revision *before,
                                       const Revision *after)
{
    if (!before->facts && !before->plan)
        return NULL;
    char *pair = g_strdup_printf("%p %p", (const void *)before, (const void *)after);
    gpointer text;
    if (!g_hash_table_lookup_extended(known, pair, NULL, &text))
        text = (gpointer)revisions_workload_difference(before, after);
    g_hash_table_insert(known, pair, text);
    return text;
}

/* Where a point pools machines, the order of its runs must not pass for a change of machine. */
static const Run *typical_run(const Run *one, const Run *other)
{
    return !one || (one->machine && other->machine &&
                    strcmp(other->machine->name, one->machine->name) < 0)
               ? other
               : one;
}

static Trend *gather(const Subject *subject, const Side *side, GHashTable *differences)
{
    Trend *trend = trend_new(*subject, side->name);
    g_autofree double *values = g_new(double, side_count(side));
    const Run *previous = NULL, *run = NULL;
    for (guint i = 0, count = 0; i < side_count(side); i++) {
        run = typical_run(run, side_observation(side, i)->run);
        const Revision *revision = run->variant->revision;
        values[count++] = side_observation(side, i)->value;
        if (i + 1 < side_count(side) &&
            side_observation(side, i + 1)->run->variant->revision == revision)
            continue;
        TrendPoint *point = trend_add_point(trend, run->variant, values, count);
        if (previous)
            point->difference = runs_difference(
                previous, run, subject->node,
                declared_difference(differences, previous->variant->revision, revision));
        previous = g_steal_pointer(&run);
        count = 0;
    }
    trend->is_throttled =
        validity_is_throttled(subject, side_observation(side, side_count(side) - 1)->run);
    return trend;
}

static gboolean is_of_watch(const Side *side)
{
    return labels_get(side_observation(side, 0)->run->variant->revision->facts, FACT_WATCH) != NULL;
}

static void gather_trends(History *history, const Grouping *grouping, gboolean has_chains)
{
    const StudyOptions *options = &history->options;
    g_autoptr(GHashTable) differences = text_table_new();
    ARRAY_FOREACH(const GroupCell, cell, grouping->cells)
        ARRAY_FOREACH(const Side, side, cell->sides)
            if (selection_has_metric(options, cell->subject.metric) &&
                grouping_is_wanted(options, &cell->subject, side->name) &&
                !(has_chains && is_of_watch(side)))
                g_ptr_array_add(history->trends, gather(&cell->subject, side, differences));
}

/* Marks where each trend comes into view, and drops those that never do. */
static void arrange_trends(History *history)
{
    g_autoptr(GHashTable) in_view = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Revision, revision, history->revisions)
        g_hash_table_add(in_view, revision);
    gsize count;
    g_autofree Trend **trends = (Trend **)g_ptr_array_steal(history->trends, &count);
    for (gsize i = 0; i < count; i++) {
        Trend *trend = trends[i];
        trend->is_of_releases = history->is_of_releases;
        for (guint at = 0; at < trend->points->len; at++)
            trend->first_shown +=
                !g_hash_table_contains(in_view, trend_point(trend, at)->variant->revision);
        if (trend->first_shown < trend->points->len)
            g_ptr_array_add(history->trends, trend);
        else
            trend_free(trend);
    }
    array_sort(history->trends, subject_compare);
}

static const Revision *last_revision(const Trend *trend)
{
    return trend_point(trend, trend->points->len - 1)->variant->revision;
}

/*
 * The newest revision among the series that were asked for. Machines may take turns to add a
 * revision, so a later one may be of other series.
 */
static const Revision *newest_revision(const History *history)
{
    g_autoptr(GHashTable) ends = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        g_hash_table_add(ends, (gpointer)last_revision(trend));
    const Revision *newest = NULL;
    ARRAY_FOREACH(const Revision, revision, history->revisions)
        newest = g_hash_table_contains(ends, revision) ? revision : newest;
    return newest;
}

static gboolean is_wanted_failure(const History *history, const Run *run)
{
    Subject subject = {.labels = labels_merge(history->parts_asked_for, run->labels),
                       .machine = run->machine};
    return run_details(run)->failure && !run_exclusion(run) &&
           grouping_is_wanted(&history->options, &subject, run->variant->name);
}

/*
 * A revision after NEWEST whose runs failed, or NULL. Without this, a gate would pass a failed
 * night on the verdict of the night before.
 */
static const Revision *failed_revision(const History *history, const GPtrArray *runs,
                                       const Revision *newest)
{
    for (guint i = runs->len; i-- > 0;) {
        const Run *run = runs->pdata[i];
        if (run->variant->revision == newest)
            break;
        if (is_wanted_failure(history, run))
            return run->variant->revision;
    }
    return NULL;
}

static char *place_of(const Grouping *grouping, const Run *run)
{
    Subject subject = grouping_case_of(grouping, run);
    return g_strdup_printf("%p %p %p", (void *)run->variant, (const void *)subject.labels,
                           (const void *)subject.machine);
}

/*
 * A failed run of a case that has no good run in NEWEST, or NULL. From its second failed night on,
 * such a case no longer shows as a series that has just dropped out.
 */
static const Run *lost_run(const History *history, const Grouping *grouping, const GPtrArray *runs,
                           const Revision *newest)
{
    g_autoptr(GHashTable) measured = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_FOREACH(const Run, run, runs)
        if (run->variant->revision == newest && run_is_ok(run))
            g_hash_table_add(measured, place_of(grouping, run));
    ARRAY_FOREACH(const Run, run, runs) {
        if (run->variant->revision != newest || !is_wanted_failure(history, run))
            continue;
        g_autofree char *place = place_of(grouping, run);
        if (!g_hash_table_contains(measured, place))
            return run;
    }
    return NULL;
}

static void mark_current(History *history, const Grouping *grouping, const GPtrArray *runs)
{
    const Revision *newest = newest_revision(history);
    history->failed = failed_revision(history, runs, newest);
    if (history->failed)
        return;
    history->lost = lost_run(history, grouping, runs, newest);
    ARRAY_FOREACH(Trend, trend, history->trends)
        trend->is_current = last_revision(trend) == newest;
}

void history_find_steps(History *history)
{
    Criteria criteria = history->options.criteria;
    guint watched = 0;
    ARRAY_FOREACH(const Trend, trend, history->trends)
        watched += trend->is_current && history_watches(history, trend);
    ARRAY_FOREACH(Trend, trend, history->trends) {
        if (trend->is_chained)
            chain_find_changes(trend, criteria);
        else
            changes_find(trend, criteria);
        if (trend->is_current)
            trend->newest = newest_judge(trend, trend->points->len - 1, MAX(watched, 1), criteria);
    }
}

History *history_new(const Results *results, HistoryWindow window, const StudyOptions *options,
                     GError **error)
{
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){.options = *options,
                         .is_of_releases = window.is_of_releases,
                         .revisions = g_ptr_array_new(),
                         .trends = g_ptr_array_new_with_free_func(trend_free)};
    g_autoptr(GPtrArray) runs = select_runs(history, results, window);
    if (history->revisions->len == 0) {
        error_input(error, "there is no history: no revision has runs%s",
                    window.since || window.until ? " in that time" : "");
        return NULL;
    }
    /* A series follows one variant of one case, whatever is compared within a revision. */
    StudyOptions by_variant = {.ignore = options->ignore};
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_autoptr(Grouping) grouping = grouping_new(runs, variants, &by_variant);
    if (!selection_check_labels(runs, options, error) ||
        !selection_check_metrics(grouping, options, error))
        return NULL;
    gather_trends(history, grouping, chain_gather(history->trends, results, options, window.until));
    arrange_trends(history);
    if (history->trends->len == 0) {
        error_input(error, "there is no history: no run that counts %s",
                    array_length(options->where) ? "meets the conditions of --where"
                                                 : "is in view");
        return NULL;
    }
    history->parts_asked_for = parts_asked_for(runs, options->where);
    mark_current(history, grouping, runs);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        history->shared =
            trend_index ? labels_common(history->shared, trend->identity) : trend->identity;
    return g_steal_pointer(&history);
}

gboolean history_has_dropped(const History *history, const Trend *trend)
{
    ARRAY_FOREACH(const Trend, other, trend->is_current ? NULL : history->trends)
        if (other->is_current && other->subject.machine == trend->subject.machine &&
            other->points->len > 1 &&
            trend_point(other, other->points->len - 2)->variant->revision == last_revision(trend))
            return TRUE;
    return FALSE;
}

const Revision *history_end_of_change(const History *history, const Trend *trend,
                                      const Revision *revision)
{
    for (guint i = 0; i < trend->steps->len; i++)
        for (guint at = trend_step(trend, i)->at; at <= trend_step(trend, i)->last; at++)
            if (trend_point(trend, at)->variant->revision == revision)
                return trend_point(trend, trend_step(trend, i)->last)->variant->revision;
    for (guint i = 0; i < trend->points->len; i++)
        if (trend_point(trend, i)->variant->revision == revision &&
            verdict_is_change(newest_judge(trend, i, 1, history->options.criteria).verdict))
            return revision;
    return NULL;
}

gboolean history_is_of_watch(const History *history)
{
    ARRAY_FOREACH(const Trend, trend, history->trends)
        if (!trend->is_chained)
            return FALSE;
    return TRUE;
}

const char *history_experiment(const History *history)
{
    return ((const Revision *)history->revisions->pdata[0])->experiment;
}

char *history_trend_name(const History *history, const Trend *trend)
{
    const Subject *subject = &trend->subject;
    const Labels *shared = history->shared, *own = labels_except(subject->labels, shared);
    const char *machine = labels_get(shared, "machine") ? NULL : subject_machine_name(subject);
    gboolean is_named = !text_equal(trend->variant, DEFAULT_VARIANT);
    return g_strdup_printf("%s%s%s%s%s%s%s%s%s", metric_title(subject->metric),
                           is_named ? " of " : "", is_named ? trend->variant : "",
                           *subject->node ? " on " : "", subject->node, own ? " with " : "",
                           labels_text(own), machine ? ", on machine " : "",
                           machine ? machine : "");
}
