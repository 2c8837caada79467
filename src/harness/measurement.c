#include "harness/measurement.h"

#include "base/error.h"
#include "base/text.h"
#include "harness/collectors/lag.h"
#include "harness/postgres/catalog.h"
#include "harness/postgres/replication.h"
#include "harness/postgres/standbys.h"
#include "harness/postgres/tablespaces.h"

#include <string.h>

enum { WATCH_SECONDS = 60, CRASH_NOTICE_NAPS = 50, WAIT_SAMPLES_PER_SECOND = 10 };

#define FOREVER_SECONDS 1e9

/* What the main thread keeps from one look to the next. */
typedef struct {
    Stage *stage;
    Connections *connections;
    gboolean replicates;
    Lag *lag; /* NULL in the set-up */
    StandbyWatch standbys;
    double suspensions;
    gint64 last_look;
} Lookout;

typedef struct {
    Stage *stage;
    const Step *steps;
    GAsyncQueue *finished;
} Work;

static gpointer do_work(gpointer data)
{
    const Work *work = data;
    g_autoptr(Connections) connections = connections_new();
    Branch branch = {work->stage, connections, deadline_new(NULL, FOREVER_SECONDS)};
    branch.deadline.cancelled = &work->stage->cancelled;
    GError *error = NULL;
    if (!step_run(&branch, work->steps, &error))
        stage_fail(work->stage, error);
    g_async_queue_push(work->finished, data);
    return NULL;
}

/* The servers go on working while we are stopped, so a clock of ours would be wrong either way. */
static gboolean check_not_suspended(Lookout *lookout, GError **error)
{
    Stage *stage = lookout->stage;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    gboolean was_timing = stage->clocks > 0 || stage->clock_end >= lookout->last_look;
    double before = lookout->suspensions;
    lookout->suspensions = deadline_suspensions();
    lookout->last_look = g_get_monotonic_time();
    if (was_timing && lookout->suspensions > before + 0.5)
        return error_system(error, "pgverdict was suspended during a timed step");
    return TRUE;
}

static gboolean look(Lookout *lookout, GError **error)
{
    Stage *stage = lookout->stage;
    if (!check_not_suspended(lookout, error) || !deployment_check_alive(stage->deployment, error))
        return FALSE;
    if (!lookout->replicates)
        return TRUE;
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    deadline.cancelled = &stage->cancelled;
    Replication replication = {lookout->connections, stage->deployment->servers, stage->links,
                               &deadline};
    g_autoptr(GArray) links =
        links_read(lookout->connections, replication.servers, &deadline, error);
    if (!links || !replication_check(&replication, links, error) ||
        !standbys_check(&lookout->standbys, lookout->connections, links, &deadline, error))
        return FALSE;
    return !lookout->lag || lag_sample(lookout->lag, lookout->connections, links, &deadline, error);
}

/* Looks for what the steps may have survived. */
static gboolean look_back(const Stage *stage, GError **error)
{
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    ARRAY_FOREACH(const Server, server, stage->deployment->servers) {
        if (!catalog_check_no_crash(server, &deadline, error))
            return FALSE;
        if (g_atomic_int_get(&server->catalog->lost_error_counts))
            run_folder_add_note(
                stage->writer,
                "The error counts of the subscriptions on node \"%s\" could not be read, "
                "so an apply error that passed would not be seen.",
                server->node->name);
    }
    return tablespaces_check(stage->deployment, error);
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

/* A client only sees its connection drop. The server, once it is down, can say why. */
static void prefer_servers_reason(Stage *stage)
{
    /* On a busy machine, the client sees that before the postmaster has logged anything. */
    gboolean has_crashed = strstr(stage->error->message, "closed the connection") != NULL;
    if (strstr(stage->error->message, "crashed and restarted"))
        return;
    ARRAY_FOREACH(const Server, server, stage->deployment->servers)
        has_crashed |= server->pid && *server_last_complaint(
                                          server, "was terminated by|PANIC:  |shutdown request");
    GError *error = NULL;
    for (int naps = 0; deployment_check_alive(stage->deployment, &error) && has_crashed &&
                       naps < CRASH_NOTICE_NAPS;
         naps++)
        g_usleep(G_USEC_PER_SEC / 10);
    if (error) {
        g_error_free(stage->error);
        stage->error = error;
    }
}

/* Whether the steps finished within about a second. */
static gboolean await_work(const Stage *stage, Waits *waits, GAsyncQueue *finished)
{
    int naps = waits ? WAIT_SAMPLES_PER_SECOND : 1;
    for (int nap = 0; nap < naps; nap++) {
        if (g_async_queue_timeout_pop(finished, G_USEC_PER_SEC / naps))
            return TRUE;
        if (waits && !g_atomic_int_get(&stage->cancelled))
            waits_sample(waits);
    }
    return FALSE;
}

gboolean measurement_run(Stage *stage, Waits *waits, const Step *steps, GError **error)
{
    g_autoptr(Connections) connections = connections_new();
    Deadline deadline = deadline_new(NULL, WATCH_SECONDS);
    g_autoptr(GArray) links = links_read(connections, stage->deployment->servers, &deadline, error);
    if (!links)
        return FALSE;
    stage->links = links;
    /* With nothing to watch, the servers are left in peace. */
    gboolean replicates = links->len > 0 || has_subscription_step(steps);
    if (!replicates) {
        connections_free(connections);
        connections = connections_new();
    }

    g_autoptr(Lag) lag = stage->is_measured ? lag_new() : NULL;
    if (lag && !lag_sample(lag, connections, links, &deadline, error))
        return FALSE;
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Work work = {stage, steps, finished};
    g_mutex_init(&stage->lock);
    Lookout lookout = {.stage = stage,
                       .connections = connections,
                       .replicates = replicates,
                       .lag = lag,
                       .standbys = {.steps = steps, .expected = links, .writer = stage->writer},
                       .suspensions = deadline_suspensions(),
                       .last_look = g_get_monotonic_time()};
    GThread *thread = g_thread_new("steps", do_work, &work);
    for (gboolean is_finished = FALSE; !is_finished;) {
        is_finished = await_work(stage, waits, finished);
        GError *failure = NULL;
        if (!g_atomic_int_get(&stage->cancelled) && !look(&lookout, &failure))
            stage_fail(stage, failure);
    }
    g_thread_join(thread);
    g_mutex_clear(&stage->lock);

    if (lag)
        lag_record(lag, stage->writer, stage->load_start);
    if (!stage->error && look_back(stage, &stage->error))
        return TRUE;
    prefer_servers_reason(stage);
    g_propagate_error(error, g_steal_pointer(&stage->error));
    return FALSE;
}
