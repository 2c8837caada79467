#include "schedule/profiles.h"

#include "analysis/analyse.h"
#include "analysis/profiles.h"
#include "base/percent.h"
#include "model/counters.h"
#include "plan/steps/queries.h"
#include "run/instruments/instrument.h"
#include "schedule/only.h"

#include <math.h>

/* Up to so many cases, all are profiled, changed or not. */
enum { FEW_CASES = 3 };

/* So many of a suite's queries get a profile each, unless --only names more. */
enum { MOST_QUERIES = 8 };

/* Two runs a side show how much runs differ. */
enum { LEAST_RUNS = 2 };

/* The seconds for which a run repeats its queries: together, and each at least and at most. */
static const double SUITE_SECONDS = 6, LEAST_QUERY_SECONDS = 0.5, MOST_QUERY_SECONDS = 2;

/* What is stored of the revision. */
typedef struct {
    Results *results;
    Backlog *backlog;
    Study *study; /* or NULL */
} Stored;

static void stored_clear(Stored *stored)
{
    g_clear_pointer(&stored->study, study_free);
    g_clear_pointer(&stored->backlog, backlog_free);
    g_clear_pointer(&stored->results, results_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stored, stored_clear)

/* This makes a new backlog, since the execution's own was made before the rounds. */
static gboolean stored_load(Stored *stored, const Execution *execution, GError **error)
{
    stored_clear(stored);
    stored->results = execution_load(execution, error);
    if (!stored->results)
        return FALSE;
    stored->backlog =
        backlog_new(execution->plan, execution->revision->plan, stored->results, NULL);
    stored->study =
        study_new(stored->results, &(StudyOptions){.criteria = execution->options->criteria}, NULL);
    return TRUE;
}

/* A member of a suite has one more label than its block, so equality would not do. */
static gboolean is_of_block(const Labels *labels, const RoundBlock *block)
{
    return labels_common(labels, block->labels) == block->labels;
}

/* The member of a suite of BLOCK that LABELS name, or NULL. */
static const char *member_of(const Labels *labels, const RoundBlock *block)
{
    const char *name = suite_member(labels_except(labels, block->labels)).value;
    return name && job_has_query(block->jobs->pdata[0], name) ? name : NULL;
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    double x = percent_distance(((const Comparison *)a)->change);
    double y = percent_distance(((const Comparison *)b)->change);
    return (x < y) - (x > y);
}

static GPtrArray *changes_of(const Study *study, const RoundBlock *block)
{
    GPtrArray *changes = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, one, study ? study->comparisons : NULL)
        if ((verdict_is_change(one->verdict) || one->verdict == VERDICT_SUSPECT) &&
            is_of_block(one->subject.labels, block))
            g_ptr_array_add(changes, one);
    array_sort(changes, largest_first);
    return changes;
}

/* The queries that changed most, as in RoundSpan; or NULL. */
static const char *changed_queries(const GPtrArray *changes, const RoundBlock *block)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, one, changes) {
        const char *name = member_of(one->subject.labels, block);
        if (name && names->len < MOST_QUERIES)
            array_add_once(names, name);
    }
    array_sort(names, (GCompareFunc)g_strcmp0);
    g_autofree char *list = text_join(names, ",");
    return names->len ? text_intern_string(list) : NULL;
}

/* How the runs of one block are made. */
typedef struct {
    const RoundBlock *block;
    const char *queries; /* as in RoundSpan */
    gboolean must_tell;  /* there is a change to explain, so runs are added until they show it */
    Instrument instrument;
} Profiling;

/* 0 if the queries are too many for a profile each. */
static double seconds_for_each_query(const Job *job, const char *queries)
{
    double count = 0;
    g_autoptr(GPtrArray) suites = job_suites(job);
    ARRAY_FOREACH(const Step, suite, suites)
        ARRAY_FOREACH(const char, name, suite->members)
            count += !queries || queries_list_has(queries, name);
    if (!queries && count > MOST_QUERIES)
        return 0;
    return fmax(fmin(SUITE_SECONDS / count, MOST_QUERY_SECONDS), LEAST_QUERY_SECONDS);
}

/* The CPU seconds that the queries of SUITE should take in a profiled run, going by RUN. */
static double suite_seconds(const Profiling *profiling, const Step *suite, const Run *run,
                            const char *node)
{
    const char *name = counter_names[COUNTER_CPU].name;
    name = suite->name ? text_intern("%s_%s", suite->name, name) : text_intern_string(name);
    int repeats = ((const QueriesOptions *)suite->options)->repeat;
    g_autoptr(GPtrArray) wanted = profiling->queries ? text_split(profiling->queries, ",") : NULL;
    double seconds = 0;
    FIGURES_FOREACH(figure, run)
        if (figure->part && figure->metric->name == name && figure->node == node &&
            (!wanted ||
             g_ptr_array_find(wanted, labels_get(run_figure_labels(run, figure), "query"), NULL)))
            seconds += fmax(figure->value / 1000 * repeats, profiling->instrument.query_seconds);
    return seconds;
}

static double node_seconds(const Profiling *profiling, const Job *job, const Run *run,
                           const char *node)
{
    double seconds = 0;
    FIGURES_FOREACH(figure, run)
        if (!figure->part && figure->node == node &&
            text_equal(figure->metric->name, counter_names[COUNTER_CPU].name))
            seconds += figure->value / 1000;
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(const Step, step, steps)
        if (step->verb == &queries_verb)
            seconds += suite_seconds(profiling, step, run, node);
    return seconds;
}

/* By node, the most that any side took. All are sampled at one rate, so that it slows all alike. */
static GHashTable *expect_cpu_seconds(const Profiling *profiling, const Backlog *backlog)
{
    GHashTable *by_node = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    ARRAY_FOREACH(const Job, job, profiling->block->jobs)
        ARRAY_FOREACH(const JobNode, node, job->nodes) {
            const char *label = text_intern_string(job->nodes->len > 1 ? node->name : "");
            const double *known = g_hash_table_lookup(by_node, label);
            double most = known ? *known : 0;
            ARRAY_FOREACH(const Run, run, backlog_finished_runs(backlog, job))
                most = fmax(most, node_seconds(profiling, job, run, label));
            if (most > 0)
                g_hash_table_insert(by_node, (gpointer)label, g_memdup2(&most, sizeof most));
        }
    return by_node;
}

static int count_profiles(const Backlog *backlog, const Job *job, const char *queries)
{
    int count = 0;
    ARRAY_FOREACH(const Run, run, backlog_instrumented_runs(backlog, job))
        count += run_facts(run, NULL, FACTS_PROFILE) && run_instrumented_queries(run) == queries;
    return count;
}

/*
 * Whether each case has enough samples on at least one node. A node that hardly works will never
 * have many, and has nothing to explain.
 */
static gboolean can_tell(const Profiling *profiling, const Study *study)
{
    g_autoptr(GPtrArray) pairs = profiles_of_study(study);
    g_autoptr(GPtrArray) wanted = profiling->queries ? text_split(profiling->queries, ",") : NULL;
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL), told = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const ProfilePair, pair, pairs) {
        const char *query = member_of(pair->labels, profiling->block);
        if (!is_of_block(pair->labels, profiling->block) ||
            (wanted && !g_ptr_array_find(wanted, query, NULL)))
            continue;
        const char *subject = text_intern("%s %s", pair->variants[1], labels_text(pair->labels));
        g_hash_table_add(open, (gpointer)subject);
        if (profile_pair_can_tell(pair))
            g_hash_table_add(told, (gpointer)subject);
    }
    return g_hash_table_size(told) == g_hash_table_size(open);
}

/* Sets *HAS_PROFILE to whether the run gave one. */
static gboolean profile_job(Execution *execution, const Profiling *profiling, const Job *job,
                            gboolean *has_profile, GError **error)
{
    const Listener *listener = execution->options->listener;
    listener->say("Profiling %s.", job_name(job->variant->name, job->labels));
    g_autoptr(GPtrArray) done = execution_run_instrumented(
        execution, &job, 1, &profiling->instrument, profiling->queries, error);
    if (!done)
        return FALSE;
    const Run *run = ((const Results *)done->pdata[0])->runs->pdata[0];
    *has_profile = run_facts(run, NULL, FACTS_PROFILE) != NULL;
    if (!*has_profile && !run_details(run)->failure)
        listener->warn("perf took no samples of %s. %s", job->variant->name,
                       run_details(run)->note ? run_details(run)->note : "");
    return TRUE;
}

static gboolean lacks_profile(const Execution *execution, const Backlog *backlog,
                              const Profiling *profiling, const Job *job, int wanted)
{
    int count = count_profiles(backlog, job, profiling->queries);
    return !revision_is_control(execution->revision, job->variant->name) && count < wanted &&
           (count > 0 ||
            backlog_lacks_instrumented(backlog, job, &perf_instrument, profiling->queries));
}

/* The sides alternate. Stored profiles count, so that this can be resumed. */
static gboolean profile_block(Execution *execution, Stored *stored, const Profiling *profiling,
                              GError **error)
{
    gboolean has_all = TRUE;
    for (int pass = 1; has_all && pass <= (stored->study ? MOST_PROFILE_RUNS : 1); pass++) {
        if (pass > LEAST_RUNS && (!profiling->must_tell || can_tell(profiling, stored->study)))
            break;
        gboolean has_run = FALSE;
        ARRAY_FOREACH(const Job, job, profiling->block->jobs) {
            if (!lacks_profile(execution, stored->backlog, profiling, job, pass))
                continue;
            gboolean has_profile = FALSE;
            if (!profile_job(execution, profiling, job, &has_profile, error))
                return FALSE;
            has_all &= has_profile;
            has_run = TRUE;
        }
        if (has_run && !stored_load(stored, execution, error))
            return FALSE;
    }
    return TRUE;
}

gboolean profiles_run(Execution *execution, GError **error)
{
    const ExecutionOptions *options = execution->options;
    g_auto(Stored) stored = {0};
    if (!stored_load(&stored, execution, error))
        return FALSE;
    guint chosen = 0;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        g_autoptr(GPtrArray) changes = changes_of(stored.study, block);
        if (options->only ? !only_takes_block(options->only, block)
                          : execution->plan->cases > FEW_CASES && changes->len == 0)
            continue;
        chosen++;
        const Job *first = block->jobs->pdata[0];
        const char *asked = only_queries(options->only, first);
        Profiling profiling = {.block = block,
                               .queries = asked ? asked : changed_queries(changes, block),
                               .must_tell = options->only || changes->len > 0,
                               .instrument = perf_instrument};
        profiling.instrument.query_seconds = seconds_for_each_query(first, profiling.queries);
        g_autoptr(GHashTable) cpu_seconds = expect_cpu_seconds(&profiling, stored.backlog);
        profiling.instrument.cpu_seconds = cpu_seconds;
        if (!profile_block(execution, &stored, &profiling, error))
            return FALSE;
        execution->driver->release_setup(execution->driver, NULL);
    }
    if (chosen == 0)
        options->listener->note(
            "No case changed, so none is profiled. Name some with --resume --profile --only.");
    return TRUE;
}
