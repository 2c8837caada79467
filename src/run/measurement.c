#include "run/measurement.h"

#include "base/error.h"
#include "plan/cost.h"
#include "run/instruments/collectors.h"
#include "run/postgres/for_each_server.h"
#include "run/postgres/os_cache.h"
#include "run/postgres/replication.h"
#include "run/postgres/server_features.h"
#include "run/postgres/standbys.h"
#include "run/postgres/tablespaces.h"
#include "run/steps/paused_logs.h"

#include <string.h>

enum { WATCH_SECONDS = 60, TICKS_PER_SECOND = 10, CRASH_NOTICE_NAPS = 50 };

#define FOREVER_SECONDS 1e9

/*
 * The main thread's part of a measurement. Only that thread starts and reaps servers, so the steps'
 * thread sends it requests.
 */
struct Supervisor {
    StepContext *context;
    const Step *steps;
    const Instrument *instrument;
    GThread *thread;
    Observed observed;
    Connections *connections; /* NULL if there is no replication to look at */
    StandbyWatch standbys;
    /* Stop watching, since the restart step will give the better message. */
    gboolean has_failed_restart;
    double suspensions; /* as of the last check */
    gint64 last_check;
    int ticks;
    /* This leaves out the pauses, so that turns shorter than a tick still add up to one. */
    gint64 next_tick;
};

static gpointer run_steps(gpointer data)
{
    const Supervisor *supervisor = data;
    StepContext *context = supervisor->context;
    g_autoptr(Connections) connections = connections_new();
    StepThread thread = {.context = context,
                         .connections = connections,
                         .deadline = deadline_new(NULL, FOREVER_SECONDS)};
    thread.deadline.cancelled = &context->cancelled;
    context->sessions = connections;
    gboolean is_one_stretch = !step_has_stretch(supervisor->steps);
    Stretch whole = {.step = supervisor->steps};
    if (is_one_stretch) {
        spans_begin(&thread);
        step_begin_stretch(&thread, &whole);
    }
    GError *error = NULL;
    if (!step_run(&thread, supervisor->steps, &error))
        step_context_fail(context, error);
    if (is_one_stretch)
        step_end_stretch(&thread, &whole);
    spans_end(&thread, g_atomic_int_get(&context->cancelled));
    g_async_queue_push(context->inbox, data); /* this message means that the steps are over */
    return NULL;
}

static gboolean tick(const Supervisor *supervisor, const Look *look, GError **error)
{
    Collectors *collectors = supervisor->context->collectors;
    return !collectors || collectors_tick(collectors, look, error);
}

/* Fails if we were suspended in a timed step, or a server has ended. Sends no query. */
static gboolean check_processes(Supervisor *supervisor, GError **error)
{
    StepContext *context = supervisor->context;
    double before = supervisor->suspensions;
    g_mutex_lock(&context->lock);
    gboolean was_timing = context->clocks > 0 || context->clock_end >= supervisor->last_check;
    supervisor->suspensions = deadline_suspensions();
    supervisor->last_check = g_get_monotonic_time();
    g_mutex_unlock(&context->lock);
    /* The servers go on working while we are stopped, so our clock would be wrong either way. */
    if (was_timing && supervisor->suspensions > before + 0.5)
        return error_system(error, "pgverdict was suspended during a timed step");
    return deployment_check_alive(context->deployment, error);
}

/* Notices what would make the figures wrong although the steps go on. */
static gboolean look_around(Supervisor *supervisor, GError **error)
{
    if (!check_processes(supervisor, error))
        return FALSE;
    if (!supervisor->connections)
        return TRUE;
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    deadline.cancelled = &supervisor->context->cancelled;
    g_autoptr(GArray) links = links_read(
        supervisor->connections, supervisor->context->deployment->servers, &deadline, error);
    Look look = {.links = links, .connections = supervisor->connections, .deadline = &deadline};
    if (!links || !replication_check(supervisor->context->links, links, error))
        return FALSE;
    if (!standbys_check(&supervisor->standbys, &look, error))
        return FALSE;
    return tick(supervisor, &look, error);
}

/* Sets the request's downtime, which leaves out the emptying of the cache. */
static gboolean stop_and_start(const StepContext *context, RestartRequest *request, GError **error)
{
    Server *server = request->server;
    const Deadline *deadline = request->deadline;
    gint64 start = g_get_monotonic_time();
    gboolean is_stopped = request->mode == RESTART_IMMEDIATE ? server_crash(server, deadline, error)
                                                             : server_stop(server, deadline, error);
    if (!is_stopped)
        return FALSE;
    request->downtime = g_get_monotonic_time() - start;
    if (request->mode == RESTART_COLD && !os_cache_drop(server, context->writer, deadline, error))
        return FALSE;
    start = g_get_monotonic_time();
    if (!deployment_start(context->deployment, server, error))
        return FALSE;
    if (context->collectors)
        collectors_after_start(context->collectors, server);
    if (!server_await(server, deadline, error))
        return FALSE;
    request->downtime += g_get_monotonic_time() - start;
    return TRUE;
}

/* The last look for the faults whose traces a restart wipes out. Returns the links as they are. */
static GArray *prepare_restart(Supervisor *supervisor, const RestartRequest *request,
                               GError **error)
{
    const StepContext *context = supervisor->context;
    Server *server = request->server;
    if (!look_around(supervisor, error) || !server_check_no_crash(server, request->deadline, error))
        return NULL;
    if (supervisor->connections)
        g_array_unref(connections_close(supervisor->connections, server));
    if (context->collectors)
        collectors_before_restart(context->collectors, server, request->mode == RESTART_IMMEDIATE);
    g_autoptr(Connections) connections = connections_new();
    g_autoptr(GArray) links =
        links_read(connections, context->deployment->servers, request->deadline, error);
    if (!links || !replication_check(context->links, links, error))
        return NULL;
    return g_steal_pointer(&links);
}

/*
 * Nothing is watched during a restart, so the node is never seen to be down, and the expected links
 * are up to date before the next look. A fault in another node meanwhile leaves traces that the
 * next look finds.
 */
static gboolean restart(Supervisor *supervisor, RestartRequest *request, GError **error)
{
    const StepContext *context = supervisor->context;
    g_autoptr(GArray) before = prepare_restart(supervisor, request, error);
    if (!before || !stop_and_start(context, request, error))
        return FALSE;
    gint64 ready = g_get_monotonic_time();
    if (!server_note_restart(request->server, request->deadline, error))
        return FALSE;
    if (before->len == 0)
        return TRUE;
    if (request->mode == RESTART_IMMEDIATE)
        replication_forget_errors(context->links, request->server);
    g_autoptr(Connections) connections = connections_new();
    Replication replication = {.connections = connections,
                               .servers = context->deployment->servers,
                               .deadline = request->deadline};
    if (!replication_rejoin(&replication, request->server, before, context->links, error))
        return FALSE;
    request->rejoining = g_get_monotonic_time() - ready;
    return TRUE;
}

static void answer(Supervisor *supervisor, RestartRequest *request)
{
    /* The step lets go of the queue as soon as it has the answer. */
    g_autoptr(GAsyncQueue) reply = g_async_queue_ref(request->reply);
    if (!restart(supervisor, request, &request->error))
        supervisor->has_failed_restart = TRUE;
    g_async_queue_push(reply, request);
}

static gint64 own_time(StepContext *context)
{
    return g_get_monotonic_time() - step_context_paused(context);
}

/* A failure that it sees cancels the steps. */
static void watch(Supervisor *supervisor, gboolean is_over)
{
    StepContext *context = supervisor->context;
    if (g_atomic_int_get(&context->cancelled) || supervisor->has_failed_restart)
        return;
    GError *failure = NULL;
    if (!is_over)
        tick(supervisor, NULL, &failure);
    if (!failure && (is_over || ++supervisor->ticks % TICKS_PER_SECOND == 0))
        look_around(supervisor, &failure);
    if (failure)
        step_context_fail(context, failure);
}

/* Returns at the end of a turn: TRUE if the steps are over. */
static gboolean supervise(Supervisor *supervisor)
{
    StepContext *context = supervisor->context;
    for (;;) {
        gint64 wait = supervisor->next_tick - own_time(context);
        gpointer message = g_async_queue_timeout_pop(context->inbox, MAX(wait, 0));
        if (message == context) {
            step_context_end_turn(context);
            return FALSE;
        }
        if (message && message != supervisor)
            answer(supervisor, message);
        else
            watch(supervisor, message != NULL);
        if (message == supervisor)
            return TRUE;
        supervisor->next_tick = own_time(context) + G_USEC_PER_SEC / TICKS_PER_SECOND;
    }
}

static gboolean has_subscription_step(const Step *steps)
{
    g_autoptr(GPtrArray) all = step_flatten(steps);
    ARRAY_FOREACH(const Step, step, all)
        if (step->text &&
            g_regex_match_simple("SUBSCRIPTION", step->text, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return TRUE;
    return FALSE;
}

static gboolean check_no_crash(Server *server, gconstpointer deadline, GError **error)
{
    return server_check_no_crash(server, deadline, error);
}

/* After the steps: fails for what they may have survived, such as a crash. */
static gboolean look_back(const StepContext *context, const Deadline *deadline, GError **error)
{
    if (!for_each_server(context->deployment->servers, check_no_crash, deadline, error))
        return FALSE;
    ARRAY_FOREACH(const Server, server, context->deployment->servers) {
        if (g_atomic_int_get(&server->features->lost_error_counts))
            run_folder_add_note(
                context->writer,
                "The error counts of the subscriptions on node \"%s\" could not be read, "
                "so an apply error that passed would not be seen.",
                server->node->name);
    }
    return tablespaces_check(context->deployment->servers, error);
}

/* A client only sees its connection drop. Replaces *ERROR if a server that is down can say why. */
static void explain_failure(const Deployment *deployment, GError **error)
{
    g_assert(*error);
    if (strstr((*error)->message, "crashed and restarted"))
        return;
    /* On a busy machine, the client sees a crash before the postmaster has logged anything. */
    gboolean has_crashed = strstr((*error)->message, "closed the connection") != NULL;
    ARRAY_FOREACH(const Server, server, deployment->servers) {
        g_autofree char *complaint =
            server_last_complaint(server, "was terminated by|PANIC:  |shutdown request");
        has_crashed |= server->pid && complaint;
    }
    GError *reason = NULL;
    for (int naps = 0; deployment_check_alive(deployment, &reason); naps++) {
        if (!has_crashed || naps == CRASH_NOTICE_NAPS)
            return;
        g_usleep(G_USEC_PER_SEC / 10);
    }
    g_clear_error(error);
    *error = reason;
}

static Supervisor *supervisor_new(const Measurement *measurement)
{
    StepContext *context = g_new(StepContext, 1);
    *context = (StepContext){.deployment = measurement->deployment,
                             .writer = measurement->writer,
                             .pgbench = measurement->pgbench,
                             .is_measured = measurement->is_measured,
                             .inbox = g_async_queue_new(),
                             .turns = measurement->turns,
                             .waiting = g_ptr_array_new(),
                             .paused_logs = g_ptr_array_new_with_free_func(paused_log_free),
                             .threads = 1};
    if (measurement->is_measured)
        context->spans = spans_new(context, measurement->steps);
    const Instrument *instrument = measurement->instrument;
    context->query_seconds = instrument ? instrument->query_seconds : 0;
    g_mutex_init(&context->lock);
    g_cond_init(&context->turn_started);
    Supervisor supervisor = {
        .context = context,
        .steps = measurement->steps,
        .instrument = measurement->instrument,
        .observed = {.servers = context->deployment->servers,
                     .job = context->deployment->job,
                     .coverage = measurement->coverage,
                     .writer = context->writer,
                     .is_one_span = context->spans && spans_are_one(context->spans),
                     .cpu_seconds = instrument ? instrument->cpu_seconds : NULL,
                     .query_seconds = context->query_seconds,
                     .seconds = cost_of_job(context->deployment->job).run_seconds,
                     .samples_waits = measurement->samples_waits},
        .connections = connections_new()};
    return g_memdup2(&supervisor, sizeof supervisor);
}

static gboolean start_steps(Supervisor *supervisor, GError **error)
{
    StepContext *context = supervisor->context;
    const Step *steps = supervisor->steps;
    if (!command_make_folders(context, steps, error))
        return FALSE;
    context->collectors = context->is_measured
                              ? collectors_start(&supervisor->observed, supervisor->instrument)
                              : NULL;
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    context->links =
        links_read(supervisor->connections, context->deployment->servers, &deadline, error);
    Look first = {
        .links = context->links, .connections = supervisor->connections, .deadline = &deadline};
    if (!context->links || !tick(supervisor, &first, error))
        return FALSE;
    /*
     * Without replication there is nothing to watch, so no query of ours need disturb the servers.
     */
    if (context->links->len == 0 && !has_subscription_step(steps))
        g_clear_pointer(&supervisor->connections, connections_free);
    supervisor->standbys =
        (StandbyWatch){.steps = steps, .expected = context->links, .writer = context->writer};
    supervisor->suspensions = deadline_suspensions();
    supervisor->last_check = g_get_monotonic_time();
    supervisor->next_tick = supervisor->last_check + G_USEC_PER_SEC / TICKS_PER_SECOND;
    supervisor->thread = g_thread_new("steps", run_steps, supervisor);
    return TRUE;
}

/* Frees SUPERVISOR, and returns the error that ended the steps, or NULL. */
static GError *supervisor_finish(Supervisor *supervisor)
{
    StepContext *context = supervisor->context;
    if (supervisor->thread) {
        g_thread_join(supervisor->thread);
        Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
        if (context->error || !look_back(context, &deadline, &context->error))
            explain_failure(context->deployment, &context->error);
    }
    g_clear_pointer(&supervisor->connections, connections_free);
    supervisor->observed.has_succeeded = !context->error;
    supervisor->observed.load_start = context->load_start;
    supervisor->observed.transactions = context->transactions;
    if (context->collectors)
        collectors_finish(context->collectors, &supervisor->observed);
    command_remove_folders(context);
    ARRAY_FOREACH(const PausedLog, log, context->paused_logs)
        paused_log_correct(log, context->error ? NULL : &context->error);
    GError *error = context->error;
    g_clear_pointer(&context->spans, spans_free);
    g_clear_pointer(&context->links, g_array_unref);
    g_async_queue_unref(context->inbox);
    g_ptr_array_unref(context->waiting);
    g_ptr_array_unref(context->paused_logs);
    g_cond_clear(&context->turn_started);
    g_mutex_clear(&context->lock);
    g_free(context);
    g_free(supervisor);
    return error;
}

void measurement_start(Measurement *measurement)
{
    g_assert(!measurement->supervisor && !measurement->is_over);
    Supervisor *supervisor = measurement->supervisor = supervisor_new(measurement);
    start_steps(supervisor, &supervisor->context->error);
}

void measurement_advance(Measurement *measurement)
{
    g_assert(!measurement->is_over);
    if (!measurement->supervisor) {
        measurement_start(measurement);
    } else if (measurement->turns.sides) {
        step_context_start_turn(measurement->supervisor->context);
        measurement->supervisor->observed.paused =
            step_context_paused(measurement->supervisor->context);
    }
    measurement->is_over = !measurement->supervisor->thread || supervise(measurement->supervisor);
    if (measurement->is_over)
        measurement->error = supervisor_finish(g_steal_pointer(&measurement->supervisor));
}

gboolean measurement_run(Measurement *measurement, GError **error)
{
    while (!measurement->is_over)
        measurement_advance(measurement);
    if (!measurement->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&measurement->error));
    return FALSE;
}
