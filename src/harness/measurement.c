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

void trial_fail(Trial *trial, GError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&trial->lock);
    if (trial->error)
        g_error_free(error);
    else
        trial->error = error;
    g_atomic_int_set(&trial->cancelled, 1);
}

void trial_count_clock(Trial *trial, int change)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&trial->lock);
    trial->clocks += change;
    trial->clock_end = g_get_monotonic_time();
}

/* What the main thread keeps from one look to the next. */
typedef struct {
    Trial *trial;
    Session *session;
    gboolean replicates;
    Lag *lag; /* NULL in the set-up */
    StandbyWatch standbys;
    double suspensions;
    gint64 last_look;
} Lookout;

typedef struct {
    Trial *trial;
    const Step *steps;
    GAsyncQueue *finished;
} Work;

static gpointer do_work(gpointer data)
{
    const Work *work = data;
    g_autoptr(Session) session = session_new();
    Branch branch = {work->trial, session, patience_new(NULL, FOREVER_SECONDS)};
    branch.patience.cancelled = &work->trial->cancelled;
    GError *error = NULL;
    if (!step_run(&branch, work->steps, &error))
        trial_fail(work->trial, error);
    g_async_queue_push(work->finished, data);
    return NULL;
}

/* The servers go on working while we are stopped, so a clock of ours would be wrong either way. */
static gboolean check_not_suspended(Lookout *lookout, GError **error)
{
    Trial *trial = lookout->trial;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&trial->lock);
    gboolean was_timing = trial->clocks > 0 || trial->clock_end >= lookout->last_look;
    double before = lookout->suspensions;
    lookout->suspensions = patience_suspensions();
    lookout->last_look = g_get_monotonic_time();
    if (was_timing && lookout->suspensions > before + 0.5)
        return error_system(error, "pgverdict was suspended during a timed step");
    return TRUE;
}

static gboolean look(Lookout *lookout, GError **error)
{
    Trial *trial = lookout->trial;
    if (!check_not_suspended(lookout, error) || !cluster_check_alive(trial->cluster, error))
        return FALSE;
    if (!lookout->replicates)
        return TRUE;
    Patience patience = patience_new(NULL, WATCH_SECONDS);
    patience.cancelled = &trial->cancelled;
    Replication replication = {lookout->session, trial->cluster->servers, trial->links, &patience};
    g_autoptr(GArray) links = links_read(lookout->session, replication.servers, &patience, error);
    if (!links || !replication_check(&replication, links, error) ||
        !standbys_check(&lookout->standbys, lookout->session, links, &patience, error))
        return FALSE;
    return !lookout->lag || lag_sample(lookout->lag, lookout->session, links, &patience, error);
}

/* Looks for what the steps may have survived. */
static gboolean look_back(const Trial *trial, GError **error)
{
    Patience patience = patience_new(NULL, WATCH_SECONDS);
    ARRAY_FOREACH(const Server, server, trial->cluster->servers) {
        if (!catalog_check_no_crash(server, &patience, error))
            return FALSE;
        if (g_atomic_int_get(&server->catalog->lost_error_counts))
            record_note(trial->record,
                        "The error counts of the subscriptions on node \"%s\" could not be read, "
                        "so an apply error that passed would not be seen.",
                        server->node->name);
    }
    return tablespaces_check(trial->cluster, error);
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
static void prefer_servers_reason(Trial *trial)
{
    /* On a busy machine, the client sees that before the postmaster has logged anything. */
    gboolean has_crashed = strstr(trial->error->message, "closed the connection") != NULL;
    if (strstr(trial->error->message, "crashed and restarted"))
        return;
    ARRAY_FOREACH(const Server, server, trial->cluster->servers)
        has_crashed |= server->pid && *server_last_complaint(
                                          server, "was terminated by|PANIC:  |shutdown request");
    GError *error = NULL;
    for (int naps = 0;
         cluster_check_alive(trial->cluster, &error) && has_crashed && naps < CRASH_NOTICE_NAPS;
         naps++)
        g_usleep(G_USEC_PER_SEC / 10);
    if (error) {
        g_error_free(trial->error);
        trial->error = error;
    }
}

/* Whether the steps finished within about a second. */
static gboolean await_work(const Trial *trial, GAsyncQueue *finished)
{
    int naps = trial->waits ? WAIT_SAMPLES_PER_SECOND : 1;
    for (int nap = 0; nap < naps; nap++) {
        if (g_async_queue_timeout_pop(finished, G_USEC_PER_SEC / naps))
            return TRUE;
        if (trial->waits && !g_atomic_int_get(&trial->cancelled))
            waits_sample(trial->waits);
    }
    return FALSE;
}

gboolean trial_run(Trial *trial, const Step *steps, GError **error)
{
    g_autoptr(Session) session = session_new();
    Patience patience = patience_new(NULL, WATCH_SECONDS);
    g_autoptr(GArray) links = links_read(session, trial->cluster->servers, &patience, error);
    if (!links)
        return FALSE;
    trial->links = links;
    /* With nothing to watch, the servers are left in peace. */
    gboolean replicates = links->len > 0 || has_subscription_step(steps);
    if (!replicates) {
        session_free(session);
        session = session_new();
    }

    g_autoptr(Lag) lag = trial->is_measured ? lag_new() : NULL;
    if (lag && !lag_sample(lag, session, links, &patience, error))
        return FALSE;
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Work work = {trial, steps, finished};
    g_mutex_init(&trial->lock);
    Lookout lookout = {.trial = trial,
                       .session = session,
                       .replicates = replicates,
                       .lag = lag,
                       .standbys = {.steps = steps, .expected = links, .record = trial->record},
                       .suspensions = patience_suspensions(),
                       .last_look = g_get_monotonic_time()};
    GThread *thread = g_thread_new("steps", do_work, &work);
    for (gboolean is_finished = FALSE; !is_finished;) {
        is_finished = await_work(trial, finished);
        GError *failure = NULL;
        if (!g_atomic_int_get(&trial->cancelled) && !look(&lookout, &failure))
            trial_fail(trial, failure);
    }
    g_thread_join(thread);
    g_mutex_clear(&trial->lock);

    if (lag)
        lag_record(lag, trial->record, trial->load_start);
    if (!trial->error && look_back(trial, &trial->error))
        return TRUE;
    prefer_servers_reason(trial);
    g_propagate_error(error, g_steal_pointer(&trial->error));
    return FALSE;
}
