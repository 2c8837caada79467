#include "run/postgres/links.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "run/postgres/conninfo.h"
#include "run/postgres/server_features.h"

#include <math.h>

/* What only some servers have is read through JSON, where a missing column is a null. */
static const char subscriptions_sql[] =
    "SELECT s.oid, s.subname, d.datname, s.subconninfo, to_jsonb(s) ->> 'subserver', "
    "  s.subslotname, s.subpublications, s.subenabled, w.pid, w.received - '0/0', "
    "  w.reported - '0/0' "
    "FROM pg_subscription s JOIN pg_database d ON d.oid = s.subdbid "
    "LEFT JOIN (SELECT DISTINCT ON (subid) subid, pid, received_lsn AS received, "
    "             latest_end_lsn AS reported "
    "           FROM pg_stat_subscription WHERE relid IS NULL "
    "           ORDER BY subid, received_lsn DESC NULLS LAST) w ON w.subid = s.oid ORDER BY 3, 2";

enum {
    OID,
    NAME,
    DATABASE,
    CONNINFO,
    FOREIGN_SERVER,
    SLOT,
    PUBLICATIONS,
    IS_ENABLED,
    WORKER,
    RECEIVED,
    REPORTED
};

static const char error_counts_sql[] =
    "SELECT subid, sum(value::numeric) FROM pg_stat_subscription_stats s, "
    "  jsonb_each_text(to_jsonb(s)) WHERE key ~ '_error_count$' GROUP BY 1";

static const char foreign_server_sql[] =
    "SELECT string_agg(format($$%s='%s'$$, option_name, "
    "                    regexp_replace(option_value, $$['\\\\]$$, $$\\\\\\&$$, 'g')), ' ') "
    "FROM pg_foreign_server, pg_options_to_table(srvoptions) WHERE oid = $1";

const char *link_standby_slot(const char *node)
{
    g_autofree char *lower = g_ascii_strdown(node, -1);
    return text_intern_string(g_strdelimit(lower, "-", '_'));
}

char *link_title(const Link *link)
{
    const char *node = link->to.server->node->name;
    if (link->name)
        return g_strdup_printf("subscription \"%s\" on node \"%s\"", link->name, node);
    return g_strdup_printf("standby \"%s\"", node);
}

gboolean link_error(const Link *link, const char *predicate, GError **error)
{
    g_autofree char *title = link_title(link);
    return error_system(error, "%s %s", title, predicate);
}

const Link *links_find(const GArray *links, const Link *link)
{
    for (guint i = 0; links && i < links->len; i++) {
        const Link *other = LINK_AT(links, i);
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

double links_position(Connections *connections, Target target, const char *sql,
                      const Deadline *deadline, GError **error)
{
    g_autoptr(PGresult) result = connections_query(connections, target, sql, NULL, deadline, error);
    return result ? number_or_zero(PQgetvalue(result, 0, 0)) : NAN;
}

static const char *port_of(const char *conninfo)
{
    const char *port = conninfo_value(conninfo, "port");
    return port ? port : text_intern_string("5432");
}

/*
 * A server is matched by its port, since it may have many host names, and also by its host if the
 * port is ambiguous.
 */
static const Server *find_server(const GPtrArray *servers, const char *conninfo)
{
    const Server *found = NULL;
    const char *port = port_of(conninfo);
    guint matches = 0;
    ARRAY_FOREACH(const Server, server, servers) {
        if (text_equal(server->node->conninfo, conninfo))
            return server;
        if (port_of(server->conninfo) != port)
            continue;
        if (conninfo_value(server->conninfo, "host") == conninfo_value(conninfo, "host"))
            return server;
        found = server;
        matches++;
    }
    return matches == 1 ? found : NULL;
}

/* NULL where the server has none. If they cannot be read, that is remembered, and is no failure. */
static PGresult *read_error_counts(Connections *connections, const Server *server,
                                   const Deadline *deadline)
{
    if (!server_has(server, "pg_stat_subscription_stats") ||
        g_atomic_int_get(&server->features->lost_error_counts))
        return NULL;
    PGresult *counts =
        connections_query(connections, (Target){server}, error_counts_sql, NULL, deadline, NULL);
    if (!counts || PQntuples(counts) == 0)
        g_atomic_int_set(&server->features->lost_error_counts, TRUE);
    return counts;
}

static double errors_of(const PGresult *counts, const char *subscription)
{
    for (int row = 0; counts && row < PQntuples(counts); row++)
        if (text_equal(PQgetvalue(counts, row, 0), subscription))
            return number_or_zero(PQgetvalue(counts, row, 1));
    return 0;
}

/* With CREATE SUBSCRIPTION ... SERVER, the address is in the options of a foreign server. */
static char *read_conninfo(Connections *connections, Target subscriber, const PGresult *rows,
                           int row, const Deadline *deadline, GError **error)
{
    if (!PQgetisnull(rows, row, CONNINFO))
        return g_strdup(PQgetvalue(rows, row, CONNINFO));
    g_autoptr(PGresult) options =
        connections_query(connections, subscriber, foreign_server_sql,
                          WORDS(PQgetvalue(rows, row, FOREIGN_SERVER)), deadline, error);
    return options ? g_strdup(PQgetvalue(options, 0, 0)) : NULL;
}

static gboolean add_subscriptions(GArray *links, Connections *connections, const GPtrArray *servers,
                                  const Server *server, const Deadline *deadline, GError **error)
{
    const PGconn *connection = connections_open(connections, (Target){server}, deadline, error);
    if (!connection || !text_equal(PQparameterStatus(connection, "is_superuser"), "on"))
        return connection != NULL;
    g_autoptr(PGresult) rows =
        connections_query(connections, (Target){server}, subscriptions_sql, NULL, deadline, error);
    if (!rows || PQntuples(rows) == 0)
        return rows != NULL;
    g_autoptr(PGresult) counts = read_error_counts(connections, server, deadline);
    for (int row = 0; row < PQntuples(rows); row++) {
        Target to = {server, text_intern_string(PQgetvalue(rows, row, DATABASE))};
        g_autofree char *conninfo = read_conninfo(connections, to, rows, row, deadline, error);
        if (!conninfo)
            return FALSE;
        Link link = {.from = {find_server(servers, conninfo), conninfo_value(conninfo, "dbname")},
                     .to = to,
                     .name = text_intern_string(PQgetvalue(rows, row, NAME)),
                     .slot = text_intern_string(PQgetvalue(rows, row, SLOT)),
                     .publications = text_intern_string(PQgetvalue(rows, row, PUBLICATIONS)),
                     .is_enabled = *PQgetvalue(rows, row, IS_ENABLED) == 't',
                     .worker = (int)number_or_zero(PQgetvalue(rows, row, WORKER)),
                     .errors = errors_of(counts, PQgetvalue(rows, row, OID)),
                     .received = number_or_zero(PQgetvalue(rows, row, RECEIVED)),
                     .reported = number_or_zero(PQgetvalue(rows, row, REPORTED))};
        /* A server that we did not start may have subscriptions of its own. */
        if (link.from.server || server->data)
            g_array_append_val(links, link);
    }
    return TRUE;
}

static gboolean add_standby(GArray *links, Connections *connections, const Server *server,
                            const Deadline *deadline, GError **error)
{
    g_autoptr(PGresult) row =
        connections_query(connections, (Target){server},
                          "SELECT pg_is_in_recovery(), pg_last_wal_replay_lsn() - '0/0', "
                          "(SELECT pid FROM pg_stat_wal_receiver WHERE status = 'streaming')",
                          NULL, deadline, error);
    if (!row || *PQgetvalue(row, 0, 0) != 't') /* promoted on purpose */
        return row != NULL;
    double replayed = number_or_zero(PQgetvalue(row, 0, 1));
    Link link = {.from = {server->primary},
                 .to = {server},
                 .slot = link_standby_slot(server->node->name),
                 .is_enabled = TRUE,
                 .worker = (int)number_or_zero(PQgetvalue(row, 0, 2)),
                 .received = replayed,
                 .reported = replayed};
    g_array_append_val(links, link);
    return TRUE;
}

GArray *links_read(Connections *connections, const GPtrArray *servers, const Deadline *deadline,
                   GError **error)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    ARRAY_FOREACH(const Server, server, servers) {
        gboolean is_read =
            server->primary
                ? add_standby(links, connections, server, deadline, error)
                : add_subscriptions(links, connections, servers, server, deadline, error);
        if (!is_read)
            return NULL;
    }
    return g_steal_pointer(&links);
}
