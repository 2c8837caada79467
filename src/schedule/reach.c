#include "schedule/reach.h"

#include "base/error.h"
#include "model/reach.h"
#include "run/instruments/reach.h"

/* A server that was already running cannot be the build that counts lines. */
static gboolean can_trace(const Job *job)
{
    return job->nodes->len == 0 || job_can_copy_setup(job);
}

/* The newest stored trace of JOB that counted these CHANGES, or any changes for NULL. */
static const Run *stored_run(const Execution *execution, const Job *job, const Labels *changes)
{
    const Run *newest = NULL;
    ARRAY_FOREACH(const Run, run, backlog_instrumented_runs(execution->backlog, job))
        if (run_facts(run, "", FACTS_REACH) &&
            (!changes || run_facts(run, "", FACTS_CHANGES) == changes))
            newest = run;
    return newest;
}

gboolean reach_lacks_run(const Execution *execution, const Job *job)
{
    return can_trace(job) && !stored_run(execution, job, NULL);
}

/* Whether earlier executions left a case of VARIANT without a trace. */
static gboolean lacks_run(const Execution *execution, const PlanVariant *variant)
{
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        ARRAY_FOREACH(const Job, job, block->jobs)
            if (job->variant == variant && reach_lacks_run(execution, job))
                return TRUE;
    return FALSE;
}

static gboolean lacks_any(const Execution *execution)
{
    ARRAY_FOREACH(const PlanVariant, variant, execution->plan->common->variants)
        if (variant_index > 0 && variant->patches->len && lacks_run(execution, variant))
            return TRUE;
    return FALSE;
}

gboolean reach_prepare(Execution *execution, GError **error)
{
    const ExecutionOptions *options = execution->options;
    return options->skips_reach || options->is_dry || !lacks_any(execution) ||
           reach_build(execution, error);
}

gboolean reach_build(Execution *execution, GError **error)
{
    g_autoptr(GError) failure = NULL;
    execution->changes = execution->driver->trace(execution->driver, &failure);
    execution->traced_jobs = g_hash_table_new(NULL, NULL);
    if (execution->changes)
        return TRUE;
    if (failure->code == ERROR_INPUT || deadline_is_interrupted()) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    execution->options->listener->warn(
        "it will not be known whether the benchmark executes the patch: %s", failure->message);
    return TRUE;
}

static const Labels *changes_of(const Execution *execution, const Job *job)
{
    if (!execution->changes || !can_trace(job))
        return NULL;
    return g_hash_table_lookup(execution->changes, job->variant);
}

/* What the trace of JOB executed, as FACTS_REACH; NULL if it has had none, or one that failed. */
static const Labels *reach_of(const Execution *execution, const Job *job)
{
    return g_hash_table_lookup(execution->traced_jobs, job);
}

static gboolean is_cut_short(const Job *job)
{
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(const Step, step, steps)
        if (reach_shortens_load(step))
            return TRUE;
    return FALSE;
}

/* JOBS are of BLOCK, and MEMBERS are as in RoundSpan. */
static gboolean trace_jobs(Execution *execution, const RoundBlock *block, const GPtrArray *jobs,
                           const Instrument *instrument, const char *members, GError **error)
{
    guint count = MIN(execution_together(block), jobs->len);
    for (guint i = 0; i < jobs->len; i += count) {
        const Job *const *some = (const Job *const *)&jobs->pdata[i];
        execution->options->listener->say("Finding which changed lines %s execute%s.",
                                          execution_jobs_title(some, count), count > 1 ? "" : "s");
        g_autoptr(GPtrArray) done =
            execution_run_instrumented(execution, some, count, instrument, members, error);
        if (!done)
            return FALSE;
        ARRAY_FOREACH(const Results, results, done)
            g_hash_table_insert(execution->traced_jobs, (gpointer)some[results_index],
                                (gpointer)run_facts(results->runs->pdata[0], "", FACTS_REACH));
    }
    return TRUE;
}

gboolean reach_trace_members(Execution *execution, const RoundBlock *block, const char *members,
                             GError **error)
{
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    ARRAY_FOREACH(Job, job, block->jobs) {
        const Labels *changes = changes_of(execution, job);
        if (!changes || reach_of(execution, job))
            continue;
        /* A trace that has failed is worth another try only with other members. */
        if (!members && g_hash_table_contains(execution->traced_jobs, job))
            continue;
        const Run *stored = stored_run(execution, job, changes);
        if (stored)
            g_hash_table_insert(execution->traced_jobs, job,
                                (gpointer)run_facts(stored, "", FACTS_REACH));
        else
            g_ptr_array_add(due, job);
    }
    return trace_jobs(execution, block, due, &reach_instrument, members, error);
}

gboolean reach_trace_block(Execution *execution, const RoundBlock *block, GError **error)
{
    return reach_trace_members(execution, block, NULL, error);
}

/* Whether a case is known to execute a line that VARIANT adds or removes. */
static gboolean is_reached(const Execution *execution, const PlanVariant *variant)
{
    const Labels *changes = g_hash_table_lookup(execution->changes, variant);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, execution->traced_jobs);
    for (gpointer key, reach; g_hash_table_iter_next(&iterator, &key, &reach);) {
        const PlanVariant *traced = ((const Job *)key)->variant;
        gboolean is_baseline = text_equal(traced->name, labels_get(changes, CHANGES_AGAINST));
        if ((traced == variant || is_baseline) &&
            code_lines_overlap(labels_get(reach, SCOPE_TIMED),
                               labels_get(changes, is_baseline ? CHANGES_REMOVED : CHANGES_ADDED)))
            return TRUE;
    }
    return FALSE;
}

/* Whether no case is known to reach the patch of VARIANT, and some case has no stored trace. */
static gboolean is_missed(const Execution *execution, const PlanVariant *variant)
{
    return labels_get(g_hash_table_lookup(execution->changes, variant), CHANGES_AGAINST) &&
           lacks_run(execution, variant) && !is_reached(execution, variant);
}

/* The names of all such variants, as "a or b"; NULL if there are none. */
static const char *list_missed(const Execution *execution)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const PlanVariant, variant, execution->plan->common->variants)
        if (is_missed(execution, variant))
            g_ptr_array_add(names, (gpointer)variant->name);
    g_autofree char *list = text_list(names, "or", G_MAXINT);
    return names->len ? text_intern_string(list) : NULL;
}

/*
 * A checkpoint or a vacuum may come late, so only a load of full length can show that a case misses
 * the patch.
 */
static gboolean trace_at_length(Execution *execution, const RoundBlock *block, GError **error)
{
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    ARRAY_FOREACH(Job, job, block->jobs)
        if (changes_of(execution, job) && is_cut_short(job))
            g_ptr_array_add(due, job);
    return trace_jobs(execution, block, due, &long_reach_instrument, NULL, error);
}

typedef gboolean (*Tracer)(Execution *execution, const RoundBlock *block, GError **error);

static gboolean trace_until_reached(Execution *execution, Tracer trace, GError **error)
{
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        if (!list_missed(execution))
            break;
        if (!trace(execution, block, error))
            return FALSE;
        /*
         * Release this set-up, since the disk may have room for only one case. The first case's may
         * stay, since the rounds begin with that.
         */
        if (execution->blocks->len > 1 && (block_index > 0 || list_missed(execution)))
            execution->driver->release_setup(execution->driver, NULL);
    }
    return TRUE;
}

gboolean reach_survey(Execution *execution, GError **error)
{
    if (!execution->changes)
        return TRUE;
    if (!trace_until_reached(execution, reach_trace_block, error))
        return FALSE;
    gboolean was_cut_short = FALSE, has_failed = FALSE;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        ARRAY_FOREACH(const Job, job, block->jobs) {
            was_cut_short |= changes_of(execution, job) && is_cut_short(job);
            has_failed |= changes_of(execution, job) && !reach_of(execution, job);
        }
    if (!list_missed(execution) || has_failed)
        return TRUE;
    const Listener *listener = execution->options->listener;
    if (was_cut_short) {
        listener->warn("a short run of each case executed no changed line of %s, so each is tried "
                       "at its full length",
                       list_missed(execution));
        if (!trace_until_reached(execution, trace_at_length, error))
            return FALSE;
    }
    if (list_missed(execution) && execution->options->shard.count > 1)
        listener->warn("nothing that this shard times executes a changed line of %s",
                       list_missed(execution));
    else if (list_missed(execution))
        listener->warn("nothing that is timed executes a changed line of %s\nhint: Stop with "
                       "Ctrl-C, and choose a workload that does. \"pgverdict report\" will name "
                       "the functions.",
                       list_missed(execution));
    return TRUE;
}
