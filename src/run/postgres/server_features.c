#include "run/postgres/server_features.h"

#include "base/error.h"
#include "base/text.h"

enum { CHECKPOINTER_START_SECONDS = 1 };

static const char names_sql[] =
    "SELECT unnest(ARRAY[relname::text, relname || '.' || attname]) "
    "FROM pg_class c JOIN pg_attribute ON attrelid = c.oid "
    "WHERE relnamespace = 'pg_catalog'::regnamespace AND relkind = 'v' AND relname ~ '^pg_stat_' "
    "UNION SELECT proname || '(' || pronargs || ')' FROM pg_proc "
    "WHERE pronamespace = 'pg_catalog'::regnamespace AND proname LIKE 'pg\\_%'";

static const char life_sql[] =
    "SELECT extract(epoch FROM pg_postmaster_start_time()), "
    "  (SELECT max(pid) FROM pg_stat_get_activity(NULL) WHERE backend_type = 'checkpointer')";

static const char tablespace_folder_sql[] =
    "SELECT format('PG_%s_%s', btrim(pg_read_file('PG_VERSION'), E'\\n'), catalog_version_no) "
    "FROM pg_control_system()";

enum { STARTED, CHECKPOINTER };

/* A server takes connections a moment before its checkpointer shows. */
static PGresult *read_life(Connections *connections, const Server *server, const Deadline *deadline,
                           GError **error)
{
    Deadline brief = deadline_new(deadline, server->data ? CHECKPOINTER_START_SECONDS : 0);
    for (gint64 since = g_get_monotonic_time();;) {
        PGresult *row =
            connections_query(connections, (Target){server}, life_sql, NULL, deadline, error);
        if (!row || !PQgetisnull(row, 0, CHECKPOINTER) || !deadline_nap(&brief, since, "", NULL))
            return row;
        PQclear(row);
    }
}

ServerFeatures *server_features_read(const Server *server, const Deadline *deadline, GError **error)
{
    g_autoptr(Connections) connections = connections_new();
    Target target = {.server = server};
    g_autoptr(PGresult) names =
        connections_query(connections, target, names_sql, NULL, deadline, error);
    if (!names)
        return NULL;
    g_autoptr(PGresult) life = read_life(connections, server, deadline, error);
    if (!life)
        return NULL;
    g_autoptr(PGresult) folder = NULL;
    if (server->data) {
        folder =
            connections_query(connections, target, tablespace_folder_sql, NULL, deadline, error);
        if (!folder)
            return NULL;
    }

    const PGconn *connection = connections_open(connections, target, deadline, NULL);
    ServerFeatures *features = g_new(ServerFeatures, 1);
    *features = (ServerFeatures){
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .version = g_strdup(PQparameterStatus(connection, "server_version")),
        .started = g_strdup(PQgetvalue(life, 0, STARTED)),
        .checkpointer = g_strdup(PQgetvalue(life, 0, CHECKPOINTER)),
        .tablespace_folder = folder ? g_strdup(PQgetvalue(folder, 0, 0)) : NULL,
    };
    for (int row = 0; row < PQntuples(names); row++)
        g_hash_table_add(features->names, g_strdup(PQgetvalue(names, row, 0)));
    return features;
}

void server_features_free(ServerFeatures *features)
{
    g_hash_table_unref(features->names);
    g_free(features->version);
    g_free(features->started);
    g_free(features->checkpointer);
    g_free(features->tablespace_folder);
    g_free(features);
}

gboolean server_has(const Server *server, const char *name)
{
    g_assert(server->features);
    return g_hash_table_contains(server->features->names, name);
}

/* The log cannot be asked instead: log_min_messages may hide a crash, and we may have no log. */
gboolean server_check_no_crash(Server *server, const Deadline *deadline, GError **error)
{
    const ServerFeatures *features = server->features;
    g_autoptr(Connections) connections = connections_new();
    g_autoptr(PGresult) life = read_life(connections, server, deadline, error);
    if (!life)
        return FALSE;
    /* A new postmaster means a restart and not a crash. Only a command step can have caused it. */
    if (!*features->checkpointer || !text_equal(features->started, PQgetvalue(life, 0, STARTED)) ||
        text_equal(features->checkpointer, PQgetvalue(life, 0, CHECKPOINTER)))
        return TRUE;
    server->has_crashed = TRUE;
    error_system(error, "the server of node \"%s\" crashed and restarted", server->node->name);
    return server_add_complaint(server, CRASH_COMPLAINT, error);
}

gboolean server_note_restart(const Server *server, const Deadline *deadline, GError **error)
{
    ServerFeatures *features = server->features;
    g_autoptr(Connections) connections = connections_new();
    g_autoptr(PGresult) life = read_life(connections, server, deadline, error);
    if (!life)
        return FALSE;
    g_free(features->started);
    g_free(features->checkpointer);
    features->started = g_strdup(PQgetvalue(life, 0, STARTED));
    features->checkpointer = g_strdup(PQgetvalue(life, 0, CHECKPOINTER));
    return TRUE;
}
