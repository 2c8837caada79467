#include "harness/measurement.h"

#include "harness/collectors/collector.h"
#include "harness/watchdog.h"

enum { WATCH_SECONDS = 60, FREQUENT_TICKS_PER_SECOND = 10 };

#define FOREVER_SECONDS 1e9

/* The main thread's side. It alone starts and reaps servers, so the steps' thread writes to it. */
typedef struct {
    Stage *stage;
    const Step *steps;
    GAsyncQueue *inbox; /* its one message is that the steps are over */
    Watchdog watchdog;
    Collectors *collectors;   /* NULL in a set-up */
    Connections *connections; /* NULL if there is no replication to look at */
} Supervisor;

static gpointer run_steps(gpointer data)
{
    const Supervisor *supervisor = data;
    Stage *stage = supervisor->stage;
    g_autoptr(Connections) connections = connections_new();
    Branch branch = {.stage = stage,
                     .connections = connections,
                     .deadline = deadline_new(NULL, FOREVER_SECONDS)};
    branch.deadline.cancelled = &stage->cancelled;
    GError *error = NULL;
    if (!step_run(&branch, supervisor->steps, &error))
        stage_fail(stage, error);
    g_async_queue_push(supervisor->inbox, data);
    return NULL;
}

static gboolean tick(const Supervisor *supervisor, const Look *look, GError **error)
{
    return !supervisor->collectors || collectors_tick(supervisor->collectors, look, error);
}

static gboolean look_around(Supervisor *supervisor, GError **error)
{
    if (!watchdog_check_processes(&supervisor->watchdog, error))
        return FALSE;
    if (!supervisor->connections)
        return TRUE;
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    deadline.cancelled = &supervisor->stage->cancelled;
    g_autoptr(GArray) links = links_read(supervisor->connections,
                                         supervisor->stage->deployment->servers, &deadline, error);
    Look look = {.links = links, .connections = supervisor->connections, .deadline = &deadline};
    if (!links || !watchdog_check_links(&supervisor->watchdog, &look, error))
        return FALSE;
    return tick(supervisor, &look, error);
}

/* Returns when the steps are over. A failure that it sees cancels them. */
static void supervise(Supervisor *supervisor)
{
    Stage *stage = supervisor->stage;
    int rate = 1;
    if (supervisor->collectors && collectors_any_frequent(supervisor->collectors))
        rate = FREQUENT_TICKS_PER_SECOND;
    gboolean is_over = FALSE;
    for (int ticks = 1; !is_over; ticks++) {
        is_over = g_async_queue_timeout_pop(supervisor->inbox, G_USEC_PER_SEC / rate) != NULL;
        if (g_atomic_int_get(&stage->cancelled))
            continue;
        GError *failure = NULL;
        if (!is_over)
            tick(supervisor, NULL, &failure);
        if (!failure && (is_over || ticks % rate == 0))
            look_around(supervisor, &failure);
        if (failure)
            stage_fail(stage, failure);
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

static gboolean run_supervised(Stage *stage, const Step *steps, Collectors *collectors,
                               GError **error)
{
    g_autoptr(Connections) connections = connections_new();
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    g_autoptr(GArray) links = links_read(connections, stage->deployment->servers, &deadline, error);
    if (!links)
        return FALSE;
    stage->links = links;
    g_autoptr(GAsyncQueue) inbox = g_async_queue_new();
    Supervisor supervisor = {
        .stage = stage, .steps = steps, .inbox = inbox, .collectors = collectors};
    Look first = {.links = links, .connections = connections, .deadline = &deadline};
    if (!tick(&supervisor, &first, error))
        return FALSE;
    /* With nothing to watch, the servers are left in peace. */
    if (links->len == 0 && !has_subscription_step(steps))
        g_clear_pointer(&connections, connections_free);
    supervisor.connections = connections;
    supervisor.watchdog = watchdog_start(stage, steps);

    GThread *thread = g_thread_new("steps", run_steps, &supervisor);
    supervise(&supervisor);
    g_thread_join(thread);

    deadline = deadline_new(NULL, WATCH_SECONDS);
    if (!stage->error && watchdog_look_back(stage, &deadline, &stage->error))
        return TRUE;
    watchdog_explain(stage->deployment, &stage->error);
    g_propagate_error(error, g_steal_pointer(&stage->error));
    return FALSE;
}

gboolean measurement_run(const Measurement *measurement, const Step *steps, GError **error)
{
    Stage stage = {.deployment = measurement->deployment,
                   .writer = measurement->writer,
                   .pgbench = measurement->pgbench,
                   .bindir = measurement->deployment->installation->bindir,
                   .is_measured = measurement->is_measured};
    Observed observed = {.servers = stage.deployment->servers,
                         .writer = stage.writer,
                         .samples_waits = measurement->samples_waits};
    Collectors *collectors = stage.is_measured ? collectors_start(&observed) : NULL;
    g_mutex_init(&stage.lock);
    observed.has_succeeded = run_supervised(&stage, steps, collectors, error);
    g_mutex_clear(&stage.lock);
    observed.load_start = stage.load_start;
    observed.transactions = stage.transactions;
    if (collectors)
        collectors_finish(collectors, &observed);
    return observed.has_succeeded;
}
