#include "harness/watchdog.h"

#include "base/error.h"
#include "harness/postgres/catalog.h"
#include "harness/postgres/replication.h"
#include "harness/postgres/tablespaces.h"

#include <string.h>

enum { CRASH_NOTICE_NAPS = 50 };

Watchdog watchdog_start(Stage *stage, const Step *steps)
{
    g_assert(stage->links);
    return (Watchdog){
        .stage = stage,
        .standbys = {.steps = steps, .expected = stage->links, .writer = stage->writer},
        .suspensions = deadline_suspensions(),
        .last_check = g_get_monotonic_time()};
}

gboolean watchdog_check_processes(Watchdog *watchdog, GError **error)
{
    Stage *stage = watchdog->stage;
    double before = watchdog->suspensions;
    g_mutex_lock(&stage->lock);
    gboolean was_timing = stage->clocks > 0 || stage->clock_end >= watchdog->last_check;
    watchdog->suspensions = deadline_suspensions();
    watchdog->last_check = g_get_monotonic_time();
    g_mutex_unlock(&stage->lock);
    /* The servers go on working while we are stopped, so our clock would be wrong either way. */
    if (was_timing && watchdog->suspensions > before + 0.5)
        return error_system(error, "pgverdict was suspended during a timed step");
    return deployment_check_alive(stage->deployment, error);
}

gboolean watchdog_check_links(Watchdog *watchdog, const Look *look, GError **error)
{
    if (!replication_check(&(Replication){.expected = watchdog->stage->links}, look->links, error))
        return FALSE;
    return standbys_check(&watchdog->standbys, look, error);
}

gboolean watchdog_look_back(const Stage *stage, const Deadline *deadline, GError **error)
{
    ARRAY_FOREACH(const Server, server, stage->deployment->servers) {
        if (!catalog_check_no_crash(server, deadline, error))
            return FALSE;
        if (g_atomic_int_get(&server->catalog->lost_error_counts))
            run_folder_add_note(
                stage->writer,
                "The error counts of the subscriptions on node \"%s\" could not be read, "
                "so an apply error that passed would not be seen.",
                server->node->name);
    }
    return tablespaces_check(stage->deployment->servers, error);
}

void watchdog_explain(const Deployment *deployment, GError **error)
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
