#include "harness/links.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

#define SUBSCRIPTIONS_SQL(errors)                                                                  \
    "SELECT s.subname, d.datname, s.subconninfo, s.subslotname, s.subpublications, s.subenabled, " \
    "  w.pid IS NOT NULL, " errors ", w.received - '0/0', w.reported - '0/0' "                     \
    "FROM pg_subscription s JOIN pg_database d ON d.oid = s.subdbid "                              \
    "LEFT JOIN (SELECT DISTINCT ON (subid) subid, pid, received_lsn AS received, "                 \
    "             latest_end_lsn AS reported "                                                     \
    "           FROM pg_stat_subscription WHERE relid IS NULL "                                    \
    "           ORDER BY subid, received_lsn DESC NULLS LAST) w ON w.subid = s.oid ORDER BY 2, 1"

enum {
    NAME,
    DATABASE,
    CONNINFO,
    SLOT,
    PUBLICATIONS,
    IS_ENABLED,
    HAS_WORKER,
    ERRORS,
    RECEIVED,
    REPORTED
};

const char *link_standby_slot(const char *node)
{
    g_autofree char *lower = g_ascii_strdown(node, -1);
    return text_intern_string(g_strdelimit(lower, "-", '_'));
}

const char *link_title(const Link *link)
{
    const char *node = link->to.server->node->name;
    return link->name ? text_intern("subscription \"%s\" on node \"%s\"", link->name, node)
                      : text_intern("standby \"%s\"", node);
}

const Link *links_find(const GArray *links, const Link *link)
{
    for (guint i = 0; links && i < links->len; i++) {
        const Link *other = &g_array_index(links, Link, i);
        if (other->to.server == link->to.server && other->to.database == link->to.database &&
            other->name == link->name)
            return other;
    }
    return NULL;
}

static double number_or_zero(const char *text)
{
    double number;
    return number_parse(text, &number) ? number : 0;
}

double links_position(Session *session, Target target, const char *sql, const Patience *patience,
                      GError **error)
{
    g_autoptr(PGresult) result = session_query(session, target, sql, NULL, patience, error);
    return result ? number_or_zero(PQgetvalue(result, 0, 0)) : NAN;
}

static const char *port_of(const char *conninfo)
{
    const char *port = conninfo_value(conninfo, "port");
    return port ? port : text_intern_string("5432");
}

/* By port, since one server has many host names; by host too where that is not enough. */
static const Server *find_server(const GPtrArray *servers, const char *conninfo)
{
    const Server *found = NULL;
    const char *port = port_of(conninfo);
    guint matches = 0;
    ARRAY_FOREACH(const Server, server, servers) {
        if (port_of(server->conninfo) != port)
            continue;
        if (conninfo_value(server->conninfo, "host") == conninfo_value(conninfo, "host"))
            return server;
        found = server;
        matches++;
    }
    return matches == 1 ? found : NULL;
}

static gboolean add_subscriptions(GArray *links, Session *session, const GPtrArray *servers,
                                  const Server *server, const Patience *patience, GError **error)
{
    const PGconn *connection = session_connect(session, (Target){server}, patience, error);
    if (!connection || !text_equal(PQparameterStatus(connection, "is_superuser"), "on"))
        return connection != NULL;
    const char *sql =
        PQserverVersion(connection) >= 150000
            ? SUBSCRIPTIONS_SQL("(SELECT apply_error_count + sync_error_count "
                                "FROM pg_stat_subscription_stats WHERE subid = s.oid)")
            : SUBSCRIPTIONS_SQL("0");
    g_autoptr(PGresult) rows = session_query(session, (Target){server}, sql, NULL, patience, error);
    for (int row = 0; rows && row < PQntuples(rows); row++) {
        const char *conninfo = PQgetvalue(rows, row, CONNINFO);
        Link link = {{find_server(servers, conninfo), conninfo_value(conninfo, "dbname")},
                     {server, text_intern_string(PQgetvalue(rows, row, DATABASE))},
                     text_intern_string(PQgetvalue(rows, row, NAME)),
                     text_intern_string(PQgetvalue(rows, row, SLOT)),
                     text_intern_string(PQgetvalue(rows, row, PUBLICATIONS)),
                     *PQgetvalue(rows, row, IS_ENABLED) == 't',
                     *PQgetvalue(rows, row, HAS_WORKER) == 't',
                     number_or_zero(PQgetvalue(rows, row, ERRORS)),
                     number_or_zero(PQgetvalue(rows, row, RECEIVED)),
                     number_or_zero(PQgetvalue(rows, row, REPORTED))};
        /* A server that we did not start may have subscriptions that are no part of the experiment.
         */
        if (link.from.server || server->data)
            g_array_append_val(links, link);
    }
    return rows != NULL;
}

static gboolean add_standby(GArray *links, Session *session, const GPtrArray *servers,
                            const Server *server, const Patience *patience, GError **error)
{
    g_autoptr(PGresult) row =
        session_query(session, (Target){server},
                      "SELECT pg_is_in_recovery(), pg_last_wal_replay_lsn() - '0/0', "
                      "EXISTS (SELECT FROM pg_stat_wal_receiver)",
                      NULL, patience, error);
    if (!row || *PQgetvalue(row, 0, 0) != 't') /* promoted on purpose */
        return row != NULL;
    double replayed = number_or_zero(PQgetvalue(row, 0, 1));
    Link link = {.to = {server},
                 .slot = link_standby_slot(server->node->name),
                 .is_enabled = TRUE,
                 .has_worker = *PQgetvalue(row, 0, 2) == 't',
                 .received = replayed,
                 .reported = replayed};
    ARRAY_FOREACH(const Server, primary, servers)
        if (primary->node->name == server->node->standby_of)
            link.from.server = primary;
    g_array_append_val(links, link);
    return TRUE;
}

GArray *links_read(Session *session, const GPtrArray *servers, const Patience *patience,
                   GError **error)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    ARRAY_FOREACH(const Server, server, servers)
        if (!(server->node->standby_of ? add_standby : add_subscriptions)(links, session, servers,
                                                                          server, patience, error))
            return NULL;
    return g_steal_pointer(&links);
}
