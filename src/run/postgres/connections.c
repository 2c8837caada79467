#include "run/postgres/connections.h"

#include "base/error.h"
#include "base/text.h"
#include "run/postgres/conninfo.h"
#include "run/postgres/row_stream.h"

#include <poll.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_WARNINGS = 20 };

/* The role comes last, since it may take away the right to set the others. */
static const char saved_settings_sql[] =
    "SELECT string_agg(format('SELECT set_config(%L, %L, false);', name, value), '' ORDER BY rank) "
    "FROM (SELECT 1, name, setting FROM pg_settings WHERE source = 'session' "
    "        AND name !~ '^transaction_(isolation|read_only|deferrable)$' "
    "      UNION SELECT 1, name, current_setting(name, true) FROM unnest($1::text[]) name "
    "        WHERE name NOT IN (SELECT name FROM pg_settings) "
    "      UNION SELECT 2, 'session_authorization', session_user::text "
    "      UNION SELECT 3, 'role', current_setting('role')) saved (rank, name, value) "
    "WHERE value IS NOT NULL";

typedef struct {
    Target target;
    PGconn *connection;
} Connection;

struct Connections {
    GHashTable *open;     /* Connection, by connection string */
    GHashTable *settings; /* by the same: the SQL that a new connection starts with */
    GPtrArray *warnings;  /* each a message, a newline, and its detail and hint */
    char *seed;           /* or NULL */
    GHashTable *draws;    /* by purpose: how many seeds have been drawn for it */
};

static GMutex census_lock;
static GHashTable *census; /* by server: how many connections all threads have to it */

static int count_connections(const Server *server, int change)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&census_lock);
    if (!census)
        census = g_hash_table_new(NULL, NULL);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(census, server)) + change;
    g_hash_table_insert(census, (gpointer)server, GINT_TO_POINTER(count));
    return count;
}

int connections_count_all(const Server *server)
{
    return count_connections(server, 0);
}

static void connection_free(gpointer data)
{
    count_connections(((Connection *)data)->target.server, -1);
    PQfinish(((Connection *)data)->connection);
    g_free(data);
}

Connections *connections_new(void)
{
    Connections connections = {
        .open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, connection_free),
        .settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .draws = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&connections, sizeof connections);
}

void connections_free(Connections *connections)
{
    g_hash_table_unref(connections->open);
    g_hash_table_unref(connections->settings);
    g_ptr_array_unref(connections->warnings);
    g_hash_table_unref(connections->draws);
    g_free(connections->seed);
    g_free(connections);
}

void connections_seed(Connections *connections, const char *seed)
{
    g_assert(!connections->seed);
    connections->seed = g_strdup(seed);
}

/*
 * Seeds are numbered separately for each purpose, so that a session which only one side has does
 * not shift the later ones.
 */
static char *draw_seed(Connections *connections, const char *purpose)
{
    if (!g_hash_table_contains(connections->draws, purpose))
        g_hash_table_insert(connections->draws, g_strdup(purpose), g_new0(int, 1));
    int *draws = g_hash_table_lookup(connections->draws, purpose);
    return g_strdup_printf("%s/%s %d", connections->seed, purpose, ++*draws);
}

static gboolean seed_session(Connections *connections, Target target, const Deadline *deadline,
                             GError **error)
{
    g_autofree char *purpose =
        g_strjoin(" ", "node", target.server->node->name, target.database, NULL);
    g_autofree char *seed = draw_seed(connections, purpose);
    g_autofree char *sql = g_strdup_printf("SELECT pg_catalog.setseed(%u / 4294967296.0)",
                                           (guint32)XXH3_64bits(seed, strlen(seed)));
    return connections_execute(connections, target, sql, deadline, error);
}

gboolean connections_save_settings(Connections *connections, const char *custom,
                                   const Deadline *deadline, GError **error)
{
    g_autoptr(GList) all = g_hash_table_get_values(connections->open);
    for (const GList *each = all; each; each = each->next) {
        Target target = ((const Connection *)each->data)->target;
        g_autoptr(PGresult) row = connections_query(connections, target, saved_settings_sql,
                                                    WORDS(custom), deadline, error);
        if (!row)
            return FALSE;
        g_hash_table_insert(connections->settings, target_format_conninfo(target),
                            g_strdup(PQgetvalue(row, 0, 0)));
    }
    return TRUE;
}

void connections_mark_as_watchers(const Connections *connections)
{
    g_autoptr(GList) all = g_hash_table_get_values(connections->open);
    for (const GList *each = all; each; each = each->next) {
        const Connection *one = each->data;
        server_mark_watcher(one->target.server, PQbackendPID(one->connection));
    }
}

Connections *connections_fork(Connections *parent, const char *purpose)
{
    Connections *connections = connections_new();
    connections->seed = parent->seed ? draw_seed(parent, purpose) : NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, parent->settings);
    for (gpointer conninfo, sql; g_hash_table_iter_next(&each, &conninfo, &sql);)
        g_hash_table_insert(connections->settings, g_strdup(conninfo), g_strdup(sql));
    return connections;
}

gboolean connections_in_transaction(const Connections *connections, Target target)
{
    g_autofree char *wanted = target.server ? target_format_conninfo(target) : NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, connections->open);
    for (gpointer conninfo, open; g_hash_table_iter_next(&each, &conninfo, &open);)
        if ((!wanted || text_equal(conninfo, wanted)) &&
            PQtransactionStatus(((const Connection *)open)->connection) == PQTRANS_INTRANS)
            return TRUE;
    return FALSE;
}

GArray *connections_list(const Connections *connections, const Server *server)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(Target));
    GHashTableIter each;
    g_hash_table_iter_init(&each, connections->open);
    for (gpointer open; g_hash_table_iter_next(&each, NULL, &open);)
        if (((const Connection *)open)->target.server == server)
            g_array_append_vals(targets, &((const Connection *)open)->target, 1);
    return targets;
}

GArray *connections_close(Connections *connections, const Server *server)
{
    GArray *closed = g_array_new(FALSE, FALSE, sizeof(Target));
    GHashTableIter each;
    g_hash_table_iter_init(&each, connections->open);
    for (gpointer open; g_hash_table_iter_next(&each, NULL, &open);) {
        Target target = ((const Connection *)open)->target;
        if (target.server != server)
            continue;
        g_array_append_val(closed, target);
        g_hash_table_iter_remove(&each);
    }
    return closed;
}

char *target_format_conninfo(Target target)
{
    if (!target.database)
        return g_strdup(target.server->conninfo);
    return conninfo_with_database(target.server->conninfo, target.database);
}

char **target_export(Target target, char **environment)
{
    g_autofree char *conninfo = target_format_conninfo(target);
    return conninfo_export(conninfo, environment);
}

static void keep_warning(Connections *connections, const char *message, const char *in_full)
{
    if (connections->warnings->len < MOST_WARNINGS)
        g_ptr_array_add(connections->warnings, g_strconcat(message, "\n", in_full, NULL));
}

static void receive_notice(void *connections, const PGresult *notice)
{
    if (text_equal(PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED), "WARNING"))
        keep_warning(connections, PQresultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY),
                     PQresultErrorMessage(notice));
}

static void take_streamed_warning(const char *message, gpointer connections)
{
    keep_warning(connections, message, "");
}

static gboolean names_one_of(const char *warning, const Labels *settings)
{
    LABELS_FOREACH(setting, settings)
        if (strstr(warning, setting.key))
            return TRUE;
    return FALSE;
}

char *connections_take_warnings(Connections *connections, const Labels *except)
{
    GString *all = g_string_new(NULL);
    ARRAY_FOREACH(const char, warning, connections->warnings)
        if (!names_one_of(warning, except))
            g_string_append_printf(all, "%s%.*s", all->len ? "; " : "", (int)strcspn(warning, "\n"),
                                   warning);
    g_ptr_array_set_size(connections->warnings, 0);
    return g_string_free(all, all->len == 0);
}

static gboolean await_socket(PGconn *connection, short events, const Deadline *deadline,
                             const char *what, GError **error)
{
    int socket = PQsocket(connection);
    return socket < 0 || deadline_poll(deadline, socket, events, what, error);
}

static gboolean complain(Target target, const char *message, GError **error)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(message));
    return error_system(error, "node \"%s\": %.1500s", target.server->node->name, trimmed);
}

PGconn *connections_open(Connections *connections, Target target, const Deadline *deadline,
                         GError **error)
{
    g_autofree char *conninfo = target_format_conninfo(target);
    const Connection *open = g_hash_table_lookup(connections->open, conninfo);
    if (open)
        return open->connection;
    PGconn *connection = PQconnectStartParams(WORDS("dbname", "fallback_application_name"),
                                              WORDS(conninfo, "pgverdict"), 1);
    g_autofree char *what = g_strdup_printf("connecting to node \"%s\"", target.server->node->name);
    PostgresPollingStatusType status =
        PQstatus(connection) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
    while ((status == PGRES_POLLING_READING || status == PGRES_POLLING_WRITING) &&
           await_socket(connection, status == PGRES_POLLING_READING ? POLLIN : POLLOUT, deadline,
                        what, error))
        status = PQconnectPoll(connection);
    if (status != PGRES_POLLING_OK) {
        if (status == PGRES_POLLING_FAILED)
            complain(target, PQerrorMessage(connection), error);
        PQfinish(connection);
        return NULL;
    }
    PQsetNoticeReceiver(connection, receive_notice, connections);
    Connection opened = {.target = {target.server, text_intern_string(target.database)},
                         .connection = connection};
    g_hash_table_insert(connections->open, g_strdup(conninfo), g_memdup2(&opened, sizeof opened));
    count_connections(target.server, 1);
    if (connections->seed && !seed_session(connections, target, deadline, error))
        return NULL;
    const char *settings = g_hash_table_lookup(connections->settings, conninfo);
    if (settings && !connections_execute(connections, target, settings, deadline, error))
        return NULL;
    return connection;
}

static gboolean await_result(PGconn *connection, const Deadline *deadline, GError **error)
{
    while (PQisBusy(connection))
        if (!await_socket(connection, POLLIN, deadline, "a query", error))
            return FALSE;
        else if (!PQconsumeInput(connection))
            break;
    return TRUE;
}

/* A failure to send shows in the next result. */
static gboolean send_input(PGconn *connection, const char *input, const Deadline *deadline,
                           GError **error)
{
    PQsetnonblocking(connection, 1);
    if (input)
        PQputCopyData(connection, input, (int)strlen(input));
    PQputCopyEnd(connection, input ? NULL : "pgverdict has no data to send");
    while (PQflush(connection) == 1)
        if (!await_socket(connection, POLLIN | POLLOUT, deadline, "a query", error))
            return FALSE;
        else if (!PQconsumeInput(connection))
            break;
    PQsetnonblocking(connection, 0);
    return TRUE;
}

/* COPY TO STDOUT is worth timing, so its rows are read. */
static gboolean finish_copy(PGconn *connection, const PGresult *start, const Request *request,
                            const Deadline *deadline, GError **error)
{
    ExecStatusType status = PQresultStatus(start);
    if (status == PGRES_COPY_IN)
        return send_input(connection, request->input, deadline, error);
    char *row = NULL;
    for (int length;
         status == PGRES_COPY_OUT && (length = PQgetCopyData(connection, &row, 1)) >= 0;) {
        /* In binary the header comes with the first row, which would make their order count. */
        if (length > 0 && request->take_line && !PQbinaryTuples(start))
            request->take_line(row, length, request->data);
        if (length > 0)
            PQfreemem(row);
        else if (!await_socket(connection, POLLIN, deadline, "a query", error))
            return FALSE;
        else if (!PQconsumeInput(connection))
            break;
    }
    return TRUE;
}

PGresult *result_keep_better(PGresult *earlier, PGresult *later)
{
    if (PQresultStatus(earlier) == PGRES_TUPLES_OK && PQresultStatus(later) != PGRES_TUPLES_OK) {
        PQclear(later);
        return earlier;
    }
    PQclear(earlier);
    return later;
}

static PGresult *collect(Connections *connections, PGconn *connection, Target target,
                         const Request *request, const Deadline *deadline, GError **error)
{
    g_autoptr(PGresult) kept = NULL;
    RowStreamTakers takers = {request->take_row, request->data, take_streamed_warning, connections};
    gboolean is_ok = !request->take_row || row_stream_read(connection, &takers, deadline, error);
    while (is_ok && await_result(connection, deadline, error)) {
        g_autoptr(PGresult) result = PQgetResult(connection);
        if (!result)
            return g_steal_pointer(&kept);
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE) {
            complain(target, PQresultErrorMessage(result), error);
            if (request->may_be_several &&
                text_equal(PQresultErrorField(result, PG_DIAG_SQLSTATE), "25001"))
                error_hint(error, "The statements of one step are one transaction; give this one a "
                                  "step of its own.");
            return NULL;
        }
        if (!finish_copy(connection, result, request, deadline, error))
            return NULL;
        if (status == PGRES_SINGLE_TUPLE && request->take_row)
            rows_take_all(result, request->take_row, request->data);
        else
            kept = result_keep_better(kept, g_steal_pointer(&result));
    }
    /* Cancel the query, since we cannot stop a server that is not ours. */
    PGcancel *cancel = target.server->data ? NULL : PQgetCancel(connection);
    char reason[256];
    if (cancel)
        PQcancel(cancel, reason, sizeof reason);
    PQfreeCancel(cancel);
    return NULL;
}

/* Reads what follows an error. Returns whether the connection can then be used again. */
static gboolean recover(PGconn *connection, const Deadline *deadline)
{
    while (PQstatus(connection) == CONNECTION_OK && await_result(connection, deadline, NULL)) {
        g_autoptr(PGresult) result = PQgetResult(connection);
        if (!result)
            return PQstatus(connection) == CONNECTION_OK;
        if (PQresultStatus(result) != PGRES_FATAL_ERROR)
            break;
    }
    return FALSE;
}

PGresult *connections_send(Connections *connections, Target target, const Request *request,
                           const Deadline *deadline, GError **error)
{
    const char *sql = request->sql, *const *parameters = request->parameters;
    PGconn *connection = connections_open(connections, target, deadline, error);
    if (!connection)
        return NULL;
    int is_sent = parameters
                      ? PQsendQueryParams(connection, sql, (int)g_strv_length((char **)parameters),
                                          NULL, parameters, NULL, NULL, 0)
                      : PQsendQuery(connection, sql);
    PGresult *result = NULL;
    if (is_sent && request->take_row)
        PQsetSingleRowMode(connection);
    if (is_sent)
        result = collect(connections, connection, target, request, deadline, error);
    else
        complain(target, PQerrorMessage(connection), error);
    if (!result && !(request->may_fail && recover(connection, deadline))) {
        g_autofree char *conninfo = target_format_conninfo(target);
        g_hash_table_remove(connections->open, conninfo);
    }
    return result;
}

PGresult *connections_query(Connections *connections, Target target, const char *sql,
                            const char *const *parameters, const Deadline *deadline, GError **error)
{
    Request request = {.sql = sql, .parameters = parameters, .may_be_several = TRUE};
    return connections_send(connections, target, &request, deadline, error);
}

gboolean connections_execute(Connections *connections, Target target, const char *sql,
                             const Deadline *deadline, GError **error)
{
    g_autoptr(PGresult) result = connections_query(connections, target, sql, NULL, deadline, error);
    return result != NULL;
}
