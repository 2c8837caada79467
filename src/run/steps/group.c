/* The steps that are made of steps: in order, or each in a thread of its own. */
#include "base/error.h"
#include "base/text.h"
#include "run/steps/step.h"

/*
 * This asks the server only if a step may have SET something, since a query could disturb an open
 * transaction.
 */
gboolean step_save_settings(const StepThread *thread, GError **error)
{
    g_autoptr(GPtrArray) steps = job_all_steps(thread->context->deployment->job);
    g_autoptr(GPtrArray) custom = g_ptr_array_new_with_free_func(g_free);
    gboolean may_set = FALSE;
    ARRAY_FOREACH(const Step, step, steps) {
        if (step->verb != &sql_verb || step->sql_files)
            continue;
        may_set |= text_says(step->text, "\\b(SET|set_config|DO|CALL)\\b");
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(
            text_caseless_regex(
                "\\b(?:SET\\s+(?:SESSION\\s+)?|set_config\\s*\\(\\s*')(\\w+(?:\\.\\w+)+)"),
            step->text, 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL))
            g_ptr_array_add(custom, g_match_info_fetch(match, 1));
    }
    if (!may_set)
        return TRUE;
    g_autofree char *names = text_join(custom, ",");
    g_autofree char *array = g_strdup_printf("{%s}", names);
    return connections_save_settings(thread->connections, array, &thread->deadline, error);
}

typedef struct {
    StepThread thread;
    const Step *step;
    GThread *handle;
    gint *running; /* the number of this parallel's forks */
    gint64 end;    /* on the thread's own clock, which stands still in a warm-up */
} Fork;

static gpointer run_fork(gpointer data)
{
    Fork *fork = data;
    GError *error = NULL;
    if (!step_run(&fork->thread, fork->step, &error))
        step_context_fail(fork->thread.context, error);
    fork->end = g_get_monotonic_time() - fork->thread.unmeasured;
    connections_free(fork->thread.connections);
    /* The last branch to end stays in the count of threads, in place of the thread that forked. */
    if (!g_atomic_int_dec_and_test(fork->running))
        step_context_count_threads(fork->thread.context, -1);
    return NULL;
}

/* A thread that restarts a node closes only its own connections to it. */
static void leave_restarting_nodes(const StepThread *thread, const Step *parallel)
{
    g_autoptr(GPtrArray) steps = step_flatten(parallel);
    ARRAY_FOREACH(const Step, step, steps)
        if (step->verb == &restart_verb)
            g_array_unref(connections_close(thread->connections, step_target(thread, step).server));
}

/* It takes as long as its longest thread, each without its own warm-up. */
static gboolean run_parallel(StepThread *thread, const Step *step, GError **error)
{
    gint64 end = g_get_monotonic_time() - thread->unmeasured;
    if (!step_save_settings(thread, error))
        return FALSE;
    leave_restarting_nodes(thread, step);
    gint running = (gint)step->children->len;
    step_context_count_threads(thread->context, MAX(running - 1, 0));
    g_autofree Fork *forks = g_new0(Fork, step->children->len);
    ARRAY_FOREACH(const Step, child, step->children) {
        forks[child_index] = (Fork){.thread = *thread, .step = child, .running = &running};
        forks[child_index].thread.connections =
            connections_fork(thread->connections, text_intern("branch %u", child_index));
        step_connect_ahead(&forks[child_index].thread, child);
    }
    gint64 unmeasured = g_get_monotonic_time() - end;
    for (guint i = 0; i < step->children->len; i++) {
        forks[i].thread.unmeasured = unmeasured;
        forks[i].handle = g_thread_new("parallel", run_fork, &forks[i]);
    }
    for (guint i = 0; i < step->children->len; i++) {
        g_thread_join(forks[i].handle);
        end = MAX(end, forks[i].end);
    }
    thread->unmeasured = g_get_monotonic_time() - end;
    if (g_atomic_int_get(&thread->context->cancelled))
        return error_system(error, "interrupted");
    return TRUE;
}

static gboolean run_in_order(StepThread *thread, const Step *step, GError **error)
{
    const GArray *outer = thread->log_starts;
    g_autoptr(GArray) starts = server_log_sizes(thread->context->deployment->servers);
    thread->log_starts = step->verb->is_repeat ? outer : starts;
    gboolean is_ok = TRUE;
    ARRAY_FOREACH(const Step, child, step->children)
        if (is_ok)
            is_ok = step_run(thread, child, error);
    thread->log_starts = outer;
    return is_ok;
}

/*
 * Runs the whole set-up, or all the steps. A set-up always gets the same seed, so that it makes the
 * same data. The steps get a new seed in each round and each counted run, so that a result which
 * depends on random() shows as unsteady.
 */
static gboolean run_outermost(StepThread *thread, const Step *step, GError **error)
{
    const StepContext *context = thread->context;
    const Run *run = context->writer->run;
    int draw = run_folder_is_counted(context->writer) ? run_details(run)->sequence : run->round;
    connections_seed(thread->connections, context->is_measured ? text_intern("%d", draw) : "setup");
    if (!run_in_order(thread, step, error))
        return FALSE;
    if (context->is_measured || !connections_in_transaction(thread->connections, (Target){0}))
        return TRUE;
    error_system(error, "the set-up ends inside a transaction, whose work would be lost");
    return error_hint(error, "End it with COMMIT.");
}

static gboolean run_group(StepThread *thread, const Step *step, GError **error)
{
    const Job *job = thread->context->deployment->job;
    if (step == job->setup || step == job->steps)
        return run_outermost(thread, step, error);
    return run_in_order(thread, step, error);
}

const Action group_action = {.verb = &group_verb, .run = run_group};
const Action repeat_action = {.verb = &repeat_verb, .run = run_in_order};
const Action parallel_action = {.verb = &parallel_verb, .run = run_parallel};
