/* Carrying out steps: their order, their timing, and those that are only SQL. */
#include "base/error.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "harness/postgres/replication.h"
#include "harness/steps/step.h"

/* The mails' slowest step took twenty minutes. */
enum { USUAL_TIMEOUT = 2 * 3600, PGBENCH_GRACE = 600, LOG_TIMEOUT = 1800 };

void stage_fail(Stage *stage, GError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    if (stage->error)
        g_error_free(error);
    else
        stage->error = error;
    g_atomic_int_set(&stage->cancelled, 1);
}

void stage_count_clock(Stage *stage, int change)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    stage->clocks += change;
    stage->clock_end = g_get_monotonic_time();
}

Target step_target(const Branch *branch, const Step *step)
{
    return (Target){deployment_server(branch->stage->deployment, step->node), step->database};
}

char **step_client_environment(const Branch *branch, Target target)
{
    char **environment = target.server->data
                             ? g_strdupv(branch->stage->deployment->workspace->environment)
                             : g_get_environ();
    return target_export(target, environment);
}

static void record(const Branch *branch, const Step *step, const char *name, const char *text,
                   const char *unit)
{
    const Plan *plan = branch->stage->deployment->job->plan;
    const Metric *declared = g_hash_table_lookup(plan->metrics, name);
    Metric metric = {name,
                     unit       ? unit
                     : declared ? declared->unit
                                : "",
                     declared ? declared->better : BETTER_UNSTATED};
    run_folder_add_figure(branch->stage->writer, &metric, step_figure_node(plan, step), text);
}

gboolean step_record_value(const Branch *branch, const Step *step, const char *text,
                           const char *unit, GError **error)
{
    if (text_equal(text, "t") || text_equal(text, "f"))
        text = *text == 't' ? "1" : "0";
    Quantity quantity = quantity_parse(text, '.');
    if (quantity.problem)
        return error_system(error, "the value for \"%s\" is \"%s\", which is not a number",
                            step->value_metric, text_excerpt(text));
    record(branch, step, step->value_metric, text, quantity.is_duration ? "ms" : unit);
    return TRUE;
}

static gboolean run_sql(Branch *branch, const Step *step, GError **error)
{
    if (!*text_skip_spaces(step->text))
        return TRUE;
    g_autoptr(PGresult) result = connections_query(branch->connections, step_target(branch, step),
                                                   step->text, NULL, &branch->deadline, error);
    /* A warning about a setting that holds only for the set-up is not true of any run. */
    const Labels *passing = NULL;
    if (!branch->stage->is_measured && job_can_copy_setup(branch->stage->deployment->job))
        passing = step_target(branch, step).server->node->setup_settings;
    g_autofree char *warnings = connections_take_warnings(branch->connections, passing);
    if (warnings)
        run_folder_add_note(branch->stage->writer,
                            "The server warned at line %d of the experiment: %.200s.",
                            step->yaml->line, warnings);
    if (!result || !step->value_metric)
        return result != NULL;
    if (PQntuples(result) != 1 || PQnfields(result) < 1)
        return error_system(error, "the query for \"%s\" must give one row, not %d",
                            step->value_metric, PQntuples(result));
    /* A null says that this server has no such figure, which is not the same as 0. */
    return PQgetisnull(result, 0, 0) ||
           step_record_value(branch, step, PQgetvalue(result, 0, 0), NULL, error);
}

static gboolean ask_if_true(Branch *branch, const Step *step, gboolean *is_true, GError **error)
{
    g_autoptr(PGresult) result = connections_query(branch->connections, step_target(branch, step),
                                                   step->text, NULL, &branch->deadline, error);
    *is_true = result && PQntuples(result) > 0 && PQnfields(result) > 0;
    for (int row = 0; *is_true && row < PQntuples(result); row++)
        *is_true = text_equal(PQgetvalue(result, row, 0), "t");
    return result != NULL;
}

static gboolean run_check(Branch *branch, const Step *step, GError **error)
{
    gboolean is_true;
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(step->text), "\n", ' '));
    return ask_if_true(branch, step, &is_true, error) &&
           (is_true ||
            error_system(error, "the check is not true on node \"%s\": %.300s", step->node, text));
}

static Replication replication_of(const Branch *branch)
{
    return (Replication){branch->connections, branch->stage->deployment->servers,
                         branch->stage->links, &branch->deadline};
}

static gboolean run_wait(Branch *branch, const Step *step, GError **error)
{
    Replication replication = replication_of(branch);
    if (step->wait == WAIT_READY)
        return replication_await_ready(&replication, error);
    if (step->wait == WAIT_CAUGHT_UP)
        return replication_await_caught_up(&replication, TRUE, error);
    gboolean is_true = FALSE;
    for (gint64 since = g_get_monotonic_time();
         ask_if_true(branch, step, &is_true, error) && !is_true;)
        if (!deadline_nap(&branch->deadline, since, "the wait", error))
            return FALSE;
    return is_true;
}

/* Connecting is no part of any `time`. It may be too early to, and then the step tries again. */
static void connect_ahead(Branch *branch, const Step *step)
{
    g_autoptr(GPtrArray) steps = step_flatten(step);
    ARRAY_FOREACH(const Step, one, steps) {
        if (one->verb == STEP_SQL || one->verb == STEP_CHECK)
            connections_open(branch->connections, step_target(branch, one), &branch->deadline,
                             NULL);
        if (one->verb == STEP_WAIT)
            ARRAY_FOREACH(const Server, server, branch->stage->deployment->servers)
                connections_open(branch->connections, (Target){server}, &branch->deadline, NULL);
    }
}

/* Only if a step may have SET something, since a query could disturb an open transaction. */
static gboolean save_settings(const Branch *branch, GError **error)
{
    g_autoptr(GPtrArray) steps = job_all_steps(branch->stage->deployment->job);
    g_autoptr(GPtrArray) custom = g_ptr_array_new_with_free_func(g_free);
    gboolean may_set = FALSE;
    ARRAY_FOREACH(const Step, step, steps) {
        if (step->verb != STEP_SQL)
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
    return connections_save_settings(branch->connections, array, &branch->deadline, error);
}

typedef struct {
    Branch branch;
    const Step *step;
    GThread *thread;
    gint64 end; /* on the branch's own clock, which stands still in a warm-up */
} Fork;

static gpointer run_fork(gpointer data)
{
    Fork *fork = data;
    GError *error = NULL;
    if (!step_run(&fork->branch, fork->step, &error))
        stage_fail(fork->branch.stage, error);
    fork->end = g_get_monotonic_time() - fork->branch.unmeasured;
    connections_free(fork->branch.connections);
    return NULL;
}

/* It takes as long as its longest branch, each without its own warm-up. */
static gboolean run_parallel(Branch *branch, const Step *step, GError **error)
{
    gint64 end = g_get_monotonic_time() - branch->unmeasured;
    if (!save_settings(branch, error))
        return FALSE;
    g_autofree Fork *forks = g_new0(Fork, step->children->len);
    ARRAY_FOREACH(const Step, child, step->children) {
        forks[child_index] = (Fork){.branch = *branch, .step = child};
        forks[child_index].branch.connections = connections_fork(branch->connections);
        connect_ahead(&forks[child_index].branch, child);
    }
    gint64 unmeasured = g_get_monotonic_time() - end;
    for (guint i = 0; i < step->children->len; i++) {
        forks[i].branch.unmeasured = unmeasured;
        forks[i].thread = g_thread_new("parallel", run_fork, &forks[i]);
    }
    for (guint i = 0; i < step->children->len; i++) {
        g_thread_join(forks[i].thread);
        end = MAX(end, forks[i].end);
    }
    branch->unmeasured = g_get_monotonic_time() - end;
    return !g_atomic_int_get(&branch->stage->cancelled) || error_system(error, "interrupted");
}

static gboolean run_group(Branch *branch, const Step *step, GError **error)
{
    const GArray *outer = branch->log_starts;
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gint64));
    ARRAY_FOREACH(const Server, server, branch->stage->deployment->servers)
        g_array_append_vals(starts, &(gint64){server_log_size(server)}, 1);
    branch->log_starts = step->is_repeat ? outer : starts;
    gboolean is_ok = TRUE;
    ARRAY_FOREACH(const Step, child, step->children)
        is_ok = is_ok && step_run(branch, child, error);
    branch->log_starts = outer;
    return is_ok;
}

static double timeout_of(const Step *step)
{
    if (step->timeout > 0)
        return step->timeout;
    if (step->pgbench.seconds)
        return (double)step->pgbench.seconds + step->pgbench.warmup + PGBENCH_GRACE;
    return step->children ? G_MAXINT : step->verb == STEP_LOG ? LOG_TIMEOUT : USUAL_TIMEOUT;
}

gboolean step_run(Branch *branch, const Step *step, GError **error)
{
    static gboolean (*const verbs[])(Branch *, const Step *,
                                     GError **) = {[STEP_INIT] = step_run_init,
                                                   [STEP_SQL] = run_sql,
                                                   [STEP_PGBENCH] = step_run_pgbench,
                                                   [STEP_COMMAND] = step_run_command,
                                                   [STEP_PARALLEL] = run_parallel,
                                                   [STEP_GROUP] = run_group,
                                                   [STEP_WAIT] = run_wait,
                                                   [STEP_LOG] = step_run_log,
                                                   [STEP_CHECK] = run_check};
    Deadline outer = branch->deadline;
    branch->deadline = deadline_new(&outer, timeout_of(step));
    gboolean is_ok = deadline_check(&branch->deadline, "the step", error);
    if (is_ok && step->time_metric)
        connect_ahead(branch, step);
    /* pgbench and commands have clocks of their own, and a batch system stops them with us. */
    gboolean has_clock =
        branch->stage->is_measured &&
        (step->time_metric || step->verb == STEP_PGBENCH || step->verb == STEP_COMMAND);
    if (has_clock)
        stage_count_clock(branch->stage, 1);

    gint64 start = g_get_monotonic_time() - branch->unmeasured;
    is_ok = is_ok && verbs[step->verb](branch, step, error);
    double milliseconds = (double)(g_get_monotonic_time() - branch->unmeasured - start) / 1000;
    if (has_clock)
        stage_count_clock(branch->stage, -1);
    if (is_ok && step->time_metric)
        record(branch, step, step->time_metric, number_fixed(milliseconds, 3).text, "ms");
    branch->deadline = outer;

    if (!is_ok && !step->children) {
        g_autofree char *file = g_path_get_basename(step->yaml->file);
        g_prefix_error(error, "%s:%d: ", file, step->yaml->line);
    }
    return is_ok;
}
