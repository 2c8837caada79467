#include "run/postgres/replication.h"

#include "base/error.h"
#include "base/text.h"
#include "run/postgres/server_features.h"

#include <math.h>

/* A worker restarts within a second, so one that is gone this long will not come. */
enum { WORKER_GRACE_SECONDS = 20 };

static gboolean fail_with_reason(const Link *link, const char *predicate, GError **error)
{
    link_error(link, predicate, error);
    return server_add_complaint(link->to.server, ANY_COMPLAINT, error);
}

gboolean replication_check(const GArray *expected, const GArray *links, GError **error)
{
    for (guint i = 0; expected && i < expected->len; i++)
        if (LINK_AT(expected, i)->name && !LINK_AT(expected, i)->may_go &&
            !links_find(links, LINK_AT(expected, i)))
            return link_error(LINK_AT(expected, i), "is missing", error);
    for (guint i = 0; i < links->len; i++) {
        const Link *link = LINK_AT(links, i), *before = links_find(expected, link);
        if (link->errors > (before ? before->errors : 0))
            return fail_with_reason(link, "has failed", error);
    }
    return TRUE;
}

/* Sets *IS_DONE for one link. Returns FALSE on error. */
typedef gboolean (*LinkTest)(const Replication *replication, const Link *link, gconstpointer goal,
                             gboolean *is_done, GError **error);

static gboolean await_links(const Replication *replication, LinkTest test, gconstpointer goal,
                            const char *verb, GError **error)
{
    g_assert(!replication->is_starting || !replication->expected);
    gint64 since = g_get_monotonic_time(), last_with_workers = since;
    for (;;) {
        g_autoptr(GArray) links = links_read(replication->connections, replication->servers,
                                             replication->deadline, error);
        if (!links)
            return FALSE;
        if (!replication->is_starting && !replication_check(replication->expected, links, error))
            return FALSE;
        const Link *waiting = NULL, *idle = NULL;
        for (guint i = 0; i < links->len; i++) {
            const Link *link = LINK_AT(links, i);
            gboolean is_done = link->worker || !link->is_enabled;
            if (!is_done)
                idle = link;
            if (!link->from.server && link->is_enabled)
                return link_error(link, "is to a server that is no node of the experiment", error);
            if (waiting)
                continue;
            if (is_done && !test(replication, link, goal, &is_done, error))
                return FALSE;
            if (!is_done)
                waiting = link;
        }
        if (!waiting)
            return TRUE;
        if (!idle)
            last_with_workers = g_get_monotonic_time();
        else if (g_get_monotonic_time() - last_with_workers > WORKER_GRACE_SECONDS * G_USEC_PER_SEC)
            return fail_with_reason(idle, "has no worker", error);
        g_autofree char *title = link_title(waiting);
        g_autofree char *what = g_strdup_printf("waiting for %s to %s", title, verb);
        if (!deadline_nap(replication->deadline, since, what, error))
            return server_add_complaint(waiting->to.server, ANY_COMPLAINT, error);
    }
}

static gboolean ask(const Replication *replication, Target target, const char *sql,
                    const char *parameter, gboolean *answer, GError **error)
{
    g_autoptr(PGresult) row = connections_query(replication->connections, target, sql,
                                                WORDS(parameter), replication->deadline, error);
    *answer = row && *PQgetvalue(row, 0, 0) == 't';
    return row != NULL;
}

/* A failed copy of a table leaves the positions looking fine, so the tables' states count too. */
static gboolean has_its_tables(const Replication *replication, const Link *link, gboolean *is_done,
                               GError **error)
{
    if (!link->name || !*is_done)
        return TRUE;
    return ask(replication, link->to,
               "SELECT NOT EXISTS (SELECT FROM pg_subscription_rel JOIN pg_subscription s "
               "ON s.oid = srsubid WHERE subname = $1 AND srsubstate <> 'r')",
               link->name, is_done, error);
}

static gboolean is_streaming(const Replication *replication, const Link *link,
                             gconstpointer goal G_GNUC_UNUSED, gboolean *is_done, GError **error)
{
    if (!link->is_enabled)
        return TRUE;
    if (!ask(replication, (Target){link->from.server},
             "SELECT EXISTS (SELECT FROM pg_replication_slots JOIN pg_stat_replication "
             "ON pid = active_pid WHERE slot_name = $1 AND state = 'streaming')",
             link->slot, is_done, error))
        return FALSE;
    return has_its_tables(replication, link, is_done, error);
}

gboolean replication_await_ready(const Replication *replication, GError **error)
{
    return await_links(replication, is_streaming, NULL, "stream", error);
}

/*
 * A worker may outlive its sender for a while, so the sender is asked. Sets *NOW to the link as it
 * is after that, when the old worker has counted its last error.
 */
static gboolean await_connection(const Replication *replication, const Link *link, Link *now,
                                 GError **error)
{
    g_autofree char *title = link_title(link);
    g_autofree char *what = g_strdup_printf("waiting for %s to connect again", title);
    gint64 since = g_get_monotonic_time(), last_progress = since;
    *now = *link;
    do {
        gboolean is_sending;
        if (!ask(replication, (Target){link->from.server},
                 "SELECT EXISTS (SELECT FROM pg_replication_slots WHERE slot_name = $1 AND active)",
                 link->slot, &is_sending, error))
            return FALSE;
        g_autoptr(GArray) links = links_read(replication->connections, replication->servers,
                                             replication->deadline, error);
        if (!links)
            return FALSE;
        const Link *found = links_find(links, link);
        if (!found)
            return link_error(link, "is missing", error);
        /* A standby replays the WAL that it has before it asks for more. */
        if (!link->name && found->received != now->received)
            last_progress = g_get_monotonic_time();
        *now = *found;
        if (is_sending && now->worker)
            return TRUE;
        if (g_get_monotonic_time() - last_progress > WORKER_GRACE_SECONDS * G_TIME_SPAN_SECOND)
            return fail_with_reason(link, "did not connect again after the restart", error);
    } while (deadline_nap(replication->deadline, since, what, error));
    return FALSE;
}

/*
 * New errors are accepted only if the sender was restarted, since its workers then lost their
 * connection.
 */
static void expect_link(GArray *expected, Link link, const Server *restarted)
{
    gboolean excuses_errors = link.from.server == restarted;
    Link *known = (Link *)links_find(expected, &link);
    if (known) {
        known->worker = link.worker;
        if (excuses_errors)
            known->errors = link.errors;
    } else if (excuses_errors) {
        link.may_go = TRUE;
        g_array_append_val(expected, link);
    }
}

gboolean replication_rejoin(const Replication *replication, const Server *server,
                            const GArray *before, GArray *expected, GError **error)
{
    for (guint i = 0; i < before->len; i++) {
        const Link *link = LINK_AT(before, i);
        gboolean was_at_work = link->name ? link->is_enabled : link->worker != 0;
        if (!was_at_work || !link->from.server ||
            (link->from.server != server && link->to.server != server))
            continue;
        Link now;
        if (!await_connection(replication, link, &now, error))
            return FALSE;
        expect_link(expected, now, server);
    }
    return TRUE;
}

void replication_forget_errors(GArray *expected, const Server *server)
{
    for (guint i = 0; i < expected->len; i++)
        if (LINK_AT(expected, i)->to.server == server)
            LINK_AT(expected, i)->errors = 0;
}

typedef struct {
    double *positions; /* one for each server, in their order */
    gboolean strict;
    GArray *done; /* the links that have got there */
} Barrier;

static guint server_index(const Replication *replication, const Server *server)
{
    guint index = 0;
    g_ptr_array_find((GPtrArray *)replication->servers, server, &index);
    return index;
}

static gboolean is_past_barrier(const Replication *replication, const Link *link,
                                gconstpointer goal, gboolean *is_done, GError **error)
{
    const Barrier *barrier = goal;
    if (!link->is_enabled && barrier->strict)
        return fail_with_reason(link, "is disabled, and so cannot catch up", error);
    if (!link->is_enabled || links_find(barrier->done, link))
        return TRUE;
    /*
     * A worker takes in nothing past the barrier until it has applied all before it. Waiting for
     * the reported position alone would take a keepalive, which a sender that has had its reply
     * does not send.
     */
    *is_done = fmax(link->received, link->reported) >=
               barrier->positions[server_index(replication, link->from.server)];
    if (!has_its_tables(replication, link, is_done, error))
        return FALSE;
    if (*is_done)
        g_array_append_vals(barrier->done, link, 1);
    return TRUE;
}

/*
 * The current WAL position would be too early under synchronous_commit = off, and the insert
 * position may never be reached. A flushed message is after every commit, and is sure to be sent.
 */
double replication_place_barrier(const Replication *replication, const Server *server,
                                 GError **error)
{
    const char *sql = "SET LOCAL synchronous_commit = local; "
                      "SELECT pg_logical_emit_message(true, 'pgverdict', '') - '0/0'";
    /*
     * If possible the message takes no transaction id, since an id that the slots have not seen
     * stops their synchronisation.
     */
    if (server_has(server, "pg_logical_emit_message(4)"))
        sql = "SELECT pg_logical_emit_message(false, 'pgverdict', '', true) - '0/0'";
    if (server->node->standby_of)
        sql = CURRENT_POSITION_SQL;
    return links_position(replication->connections, (Target){server}, sql, replication->deadline,
                          error);
}

/* Whether some node passes on what it gets to a third, so that one barrier is not enough. */
static gboolean is_cascade(const GArray *links)
{
    for (guint i = 0; i < links->len; i++)
        for (guint k = 0; k < links->len; k++)
            if (LINK_AT(links, i)->to.server == LINK_AT(links, k)->from.server &&
                LINK_AT(links, i)->from.server != LINK_AT(links, k)->to.server)
                return TRUE;
    return FALSE;
}

gboolean replication_await_caught_up(const Replication *replication, gboolean strict,
                                     GError **error)
{
    g_autoptr(GArray) links =
        links_read(replication->connections, replication->servers, replication->deadline, error);
    if (!links)
        return FALSE;
    if (links->len == 0 && strict && !(replication->expected && replication->expected->len))
        return error_system(error, "there is no subscription or standby to catch up");
    guint passes = is_cascade(links) ? replication->servers->len - 1 : 1;
    for (guint pass = 0; pass < passes; pass++) {
        g_autofree double *positions = g_new0(double, replication->servers->len);
        for (guint i = 0; i < links->len; i++) {
            const Server *from = LINK_AT(links, i)->from.server;
            if (!from)
                continue;
            double *position = &positions[server_index(replication, from)];
            if (*position == 0)
                *position = replication_place_barrier(replication, from, error);
            if (isnan(*position))
                return FALSE;
        }
        g_autoptr(GArray) done = g_array_new(FALSE, FALSE, sizeof(Link));
        Barrier barrier = {.positions = positions, .strict = strict, .done = done};
        if (!await_links(replication, is_past_barrier, &barrier, "catch up", error))
            return FALSE;
    }
    return TRUE;
}

gboolean replication_check_publications(const GPtrArray *servers, const Deadline *deadline,
                                        GError **error)
{
    g_autoptr(Connections) connections = connections_new();
    g_autoptr(GArray) links = links_read(connections, servers, deadline, error);
    for (guint i = 0; links && i < links->len; i++) {
        const Link *link = LINK_AT(links, i);
        if (!link->name || !link->from.server || !link->is_enabled)
            continue;
        g_autoptr(PGresult) row = connections_query(
            connections, link->from,
            "SELECT name, EXISTS (SELECT FROM pg_publication WHERE pubname = name) FROM "
            "unnest($1::text[]) name "
            "WHERE NOT EXISTS (SELECT FROM pg_publication_tables WHERE pubname = name) "
            "AND NOT EXISTS (SELECT FROM pg_publication p WHERE pubname = name "
            "                AND (to_jsonb(p) ->> 'puballsequences')::bool)",
            WORDS(link->publications), deadline, error);
        if (!row)
            return FALSE;
        if (PQntuples(row) == 0)
            continue;
        gboolean exists = *PQgetvalue(row, 0, 1) == 't';
        g_autofree char *title = link_title(link);
        error_system(error, "%s is to publication \"%s\", which %s", title, PQgetvalue(row, 0, 0),
                     exists ? "has no tables" : "does not exist");
        if (exists)
            error_hint(
                error,
                "An init step drops its tables first, which takes them out of a publication.");
        return FALSE;
    }
    return links != NULL;
}
