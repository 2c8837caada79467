/*
 * The workloads step. Each script has a session and a schema of its own. Its set-up runs once, and
 * then its timed part and what undoes that run again and again.
 */
#include "plan/steps/workloads.h"
#include "base/error.h"
#include "base/platform.h"
#include "model/crash.h"
#include "model/suite.h"
#include "process/activity.h"
#include "run/steps/script_session.h"
#include "run/steps/suite.h"

#include <math.h>
#include <unistd.h>

#define SCHEMA "pgverdict_workload"
#define DROP_SCHEMA "DROP SCHEMA IF EXISTS " SCHEMA " CASCADE"

/* One workload's executions. */
typedef struct {
    StepThread *thread;
    const Step *step;
    const WorkloadTask *task;
    ScriptSession session;
    Deadline deadline;       /* of the current turn */
    json_t *times, *starved; /* in milliseconds; the second as from starvation_end() */
    ScriptOutcome first;
    gboolean is_unsteady;
} Trial;

static void trial_clear(Trial *trial)
{
    platform_leave_processor();
    connections_free(trial->session.connections);
    g_hash_table_unref(trial->session.variables);
    json_decref(trial->times);
    json_decref(trial->starved);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static const QueriesOptions *suite_of(const Trial *trial)
{
    return trial->step->options;
}

static gboolean tell(const Trial *trial, const char *sql, GError **error)
{
    const ScriptSession *session = &trial->session;
    return connections_execute(session->connections, session->target, sql, session->deadline,
                               error);
}

/* Lets an instrument leave the session alone until the next stretch. */
static gboolean rest(const Trial *trial, GError **error)
{
    const ScriptSession *session = &trial->session;
    const PGconn *connection =
        connections_open(session->connections, session->target, session->deadline, error);
    if (connection && trial->thread->context->collectors)
        collectors_rest(trial->thread->context->collectors, session->target.server,
                        PQbackendPID(connection));
    return connection != NULL;
}

/*
 * Processors differ in speed from moment to moment, by half on a virtual machine, and a backend
 * tends to stay on one. So the sides are put on the same processor, where both have the same luck.
 */
static void share_processor(const Trial *trial, const PGconn *connection)
{
    const StepContext *context = trial->thread->context;
    if (!context->turns.sides)
        return;
    pid_t backend = PQbackendPID(connection);
    platform_keep_on_processor(backend, backend, getpid() + context->writer->run->round);
    platform_keep_on_processor(0, backend, 0);
}

static gboolean open_session(const Trial *trial, GError **error)
{
    const ScriptSession *session = &trial->session;
    const PGconn *connection =
        connections_open(session->connections, session->target, session->deadline, error);
    if (!connection)
        return FALSE;
    share_processor(trial, connection);
    g_autofree char *timeouts = suite_timeouts_sql(suite_of(trial));
    return rest(trial, error) && tell(trial, timeouts, error) &&
           tell(trial, DROP_SCHEMA "; CREATE SCHEMA " SCHEMA "; SET search_path = " SCHEMA, error);
}

/* A backend lets go of its slots and temporary tables only some time after we have left it. */
static gboolean close_session(const Trial *trial, GError **error)
{
    const ScriptSession *session = &trial->session;
    const PGconn *connection =
        connections_open(session->connections, session->target, session->deadline, error);
    if (!connection ||
        (PQtransactionStatus(connection) != PQTRANS_IDLE && !tell(trial, "ROLLBACK", error)))
        return FALSE;
    return tell(trial, "DISCARD ALL", error) &&
           tell(trial,
                "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots "
                "WHERE temporary AND active_pid = pg_backend_pid(); " DROP_SCHEMA,
                error);
}

/* Reading the servers would cost more than most workloads, so only a sampler gets a span. */
static gboolean run_timed(const Trial *trial, ScriptOutcome *outcome, GError **error)
{
    StepThread *thread = trial->thread;
    const Workload *workload = trial->task->workload;
    gboolean has_span = thread->context->query_seconds > 0 && !thread->is_in_span;
    Span span = {.suite = trial->step,
                 .query = workload->name,
                 .server = trial->session.target.server,
                 .query_session = trial->session.connections,
                 .executions = 1};
    if (has_span)
        spans_begin_query(thread, &span);
    const ScriptSession *session = &trial->session;
    Starvation starvation = starvation_prepare(
        thread, session->target.server,
        connections_open(session->connections, session->target, session->deadline, NULL));
    /* After a change of turn, this round trip waits for the server to wake up. */
    gboolean is_ok = tell(trial, "", error);
    Stretch stretch = {.step = trial->step, .query = workload->name};
    step_begin_stretch(thread, &stretch);
    starvation_start(&starvation);
    is_ok = is_ok && script_session_run(session, workload->timed, outcome, error);
    double starved = starvation_end(&starvation, (double)outcome->microseconds / 1000);
    json_array_append_new(trial->starved, json_real(starved));
    step_end_stretch(thread, &stretch);
    span.has_failed = !is_ok;
    if (has_span)
        spans_end_query(thread, &span);
    return is_ok && (workload->undo->len == 0 || rest(trial, error));
}

/* NUMBER counts executions from 0, and the warm-ups come first. */
static gboolean execute(Trial *trial, int number, GError **error)
{
    const Workload *workload = trial->task->workload;
    gboolean is_timed = number >= suite_of(trial)->warmup;
    ScriptOutcome outcome = {0};
    if (is_timed ? !run_timed(trial, &outcome, error)
                 : !script_session_run(&trial->session, workload->timed, &outcome, error))
        return FALSE;
    if (is_timed)
        json_array_append_new(trial->times, json_real((double)outcome.microseconds / 1000));
    if (number == 0)
        trial->first = outcome;
    trial->is_unsteady |=
        outcome.rows.rows != trial->first.rows.rows || outcome.rows.low != trial->first.rows.low;
    return script_session_run(&trial->session, workload->undo, &(ScriptOutcome){0}, error);
}

/* An instrument that samples gets more executions, in the last turn. */
static void execute_for_samples(Trial *trial, int number, GError **failure)
{
    double wanted = 1000 * trial->thread->context->query_seconds, milliseconds = 0;
    for (size_t summed = 0; wanted > 0; number++) {
        for (; summed < json_array_size(trial->times); summed++)
            milliseconds += json_number_value(json_array_get(trial->times, summed));
        if (milliseconds >= wanted || !execute(trial, number, failure))
            return;
    }
}

/* With FAILURE set, the workload passes its turns, to keep the sides in step. */
static gboolean take_turns(Trial *trial, GError **failure, GError **error)
{
    const WorkloadTask *task = trial->task;
    const QueriesOptions *suite = suite_of(trial);
    const Workload *workload = task->workload;
    int statements = (int)(workload->setup->len + workload->timed->len + workload->undo->len);
    int executions = suite->warmup + (task->repeat ? task->repeat : suite->repeat);
    for (int turn = -1; turn <= executions; turn++) {
        step_await_turn(trial->thread);
        trial->deadline = deadline_new(&trial->thread->deadline, suite_patience(suite, statements));
        if (turn < 0 && !open_session(trial, error))
            return FALSE;
        if (turn < 0)
            script_session_run(&trial->session, workload->setup, &(ScriptOutcome){0}, failure);
        else if (!*failure && turn < executions)
            execute(trial, turn, failure);
        else if (!*failure)
            execute_for_samples(trial, turn, failure);
        if (!deadline_check(&trial->deadline, workload->file, error))
            return FALSE;
        /* No error of a statement closes the session, so the server has gone. */
        g_autoptr(GArray) open =
            connections_list(trial->session.connections, trial->session.target.server);
        if (*failure && open->len == 0)
            return error_system(error, "%s", (*failure)->message);
    }
    return close_session(trial, error);
}

static void add_figures(const Trial *trial, json_t *entry)
{
    json_object_set(entry, "milliseconds", trial->times);
    suite_add_starved(entry, trial->starved);
    if (trial->is_unsteady) {
        json_object_set_new(entry, PART_UNSTEADY, json_true());
    } else if (trial->first.has_result) {
        json_object_set_new(entry, PART_ROWS, json_integer(trial->first.rows.rows));
        json_object_set_new(entry, PART_RESULT, json_from_text(row_hash_text(&trial->first.rows)));
    }
}

static json_t *new_entry(const WorkloadTask *task)
{
    g_autofree char *script = workload_text_at(task->workload, task->size);
    json_t *entry = json_pack("{so so}", LABEL_WORKLOAD, json_from_text(task->workload->name),
                              PART_SCRIPT, json_from_text(script));
    if (task->is_resized)
        json_object_set_new(entry, LABEL_SIZE, json_integer(task->size));
    return entry;
}

/* Adds to ENTRIES. Fails only for what is no fault of the workload's, such as a crash. */
static gboolean try_task(StepThread *thread, const Step *step, const WorkloadTask *task,
                         json_t *entries, GError **error)
{
    const char *name = task->workload->name;
    activity_set(name);
    g_auto(Trial) trial = {
        .thread = thread,
        .step = step,
        .task = task,
        .session = {.connections = connections_fork(thread->connections, name),
                    .target = step_target(thread, step),
                    .deadline = &trial.deadline,
                    .file = task->workload->file,
                    .variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)},
        .times = json_array(),
        .starved = json_array()};
    g_hash_table_insert(trial.session.variables, g_strdup(WORKLOAD_SIZE),
                        g_strdup_printf("%d", task->size));
    g_autoptr(GError) failure = NULL;
    RunFolderWriter *writer = thread->context->writer;
    if (!take_turns(&trial, &failure, error)) {
        run_folder_add_note(writer, "It ended in the workload %s.", name);
        g_autoptr(json_t) last = new_entry(task);
        run_folder_add_facts(writer, "", FACTS_ENDED_IN, labels_from_json(last));
        return FALSE;
    }
    json_t *entry = new_entry(task);
    json_array_append_new(entries, entry);
    if (failure)
        return suite_keep_failure(thread, entry, failure, error);
    add_figures(&trial, entry);
    if (thread->context->collectors && run_provenance(writer->run)->instrument)
        collectors_pass_query(thread->context->collectors, &(Stretch){.step = step, .query = name},
                              NAN);
    return TRUE;
}

static gboolean run_workloads(StepThread *thread, const Step *step, GError **error)
{
    if (!step_save_settings(thread, error))
        return FALSE;
    const PGconn *connection =
        connections_open(thread->connections, step_target(thread, step), &thread->deadline, error);
    if (!connection)
        return FALSE;
    int version = PQserverVersion(connection) / 10000;
    g_autoptr(json_t) entries = json_array();
    ARRAY_FOREACH(const WorkloadTask, task, ((const WorkloadsOptions *)step->options)->tasks)
        if (task->workload->required_version <= version &&
            !try_task(thread, step, task, entries, error))
            return FALSE;
    return suite_write_results(thread, step, entries, error);
}

const Action workloads_action = {.verb = &workloads_verb,
                                 .run = run_workloads,
                                 .timeout = suite_no_timeout,
                                 .has_clock = TRUE,
                                 .has_stretches = TRUE};
