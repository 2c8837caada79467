#include "harness/session.h"

#include "base/error.h"
#include "base/text.h"

#include <poll.h>

enum { POLL_MS = 200, LONGEST_WARNINGS = 2000 };

struct Session {
    GHashTable *connections; /* by interned connection string */
    GString *warnings;
};

Session *session_new(void)
{
    return g_memdup2(&(Session){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)PQfinish),
                                g_string_new(NULL)},
                     sizeof(Session));
}

void session_free(Session *session)
{
    g_hash_table_unref(session->connections);
    g_string_free(session->warnings, TRUE);
    g_free(session);
}

const char *conninfo_value(const char *conninfo, const char *keyword)
{
    const char *value = NULL;
    PQconninfoOption *options = PQconninfoParse(conninfo, NULL);
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (text_equal(option->keyword, keyword))
            value = text_intern_string(option->val);
    PQconninfoFree(options);
    return value;
}

const char *conninfo_of(Target target)
{
    PQconninfoOption *options =
        target.database ? PQconninfoParse(target.server->conninfo, NULL) : NULL;
    if (!options)
        return target.server->conninfo;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const PQconninfoOption *option = options; option->keyword; option++) {
        const char *given = text_equal(option->keyword, "dbname") ? target.database : option->val;
        g_autoptr(GString) value = g_string_new(given);
        g_string_replace(value, "\\", "\\\\", 0);
        g_string_replace(value, "'", "\\'", 0);
        if (given)
            g_string_append_printf(text, "%s%s='%s'", text->len ? " " : "", option->keyword,
                                   value->str);
    }
    PQconninfoFree(options);
    return text_intern_string(text->str);
}

char **conninfo_export(Target target, char **environment)
{
    PQconninfoOption *options = PQconninfoParse(conninfo_of(target), NULL);
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (option->val && option->envvar)
            environment = g_environ_setenv(environment, option->envvar, option->val, TRUE);
    PQconninfoFree(options);
    return environment;
}

static void receive_notice(void *data, const PGresult *notice)
{
    GString *warnings = ((Session *)data)->warnings;
    if (text_equal(PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED), "WARNING") &&
        warnings->len < LONGEST_WARNINGS)
        g_string_append_printf(warnings, "%s%s", warnings->len ? "; " : "",
                               PQresultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY));
}

const char *session_take_warnings(Session *session)
{
    const char *warnings =
        session->warnings->len ? text_intern_string(session->warnings->str) : NULL;
    g_string_truncate(session->warnings, 0);
    return warnings;
}

static gboolean await_socket(PGconn *connection, short events, const Patience *patience,
                             const char *what, GError **error)
{
    struct pollfd socket = {PQsocket(connection), events};
    while (socket.fd >= 0 && patience_check(patience, what, error))
        if (poll(&socket, 1, POLL_MS) > 0)
            return TRUE;
    return socket.fd < 0;
}

static gboolean complain(Target target, const char *message, GError **error)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(message));
    return error_system(error, "node \"%s\": %.1500s", target.server->node->name, trimmed);
}

PGconn *session_connect(Session *session, Target target, const Patience *patience, GError **error)
{
    const char *conninfo = conninfo_of(target);
    PGconn *connection = g_hash_table_lookup(session->connections, conninfo);
    if (connection)
        return connection;
    connection = PQconnectStartParams(WORDS("dbname", "fallback_application_name"),
                                      WORDS(conninfo, "pgverdict"), 1);
    const char *what = text_intern("connecting to node \"%s\"", target.server->node->name);
    PostgresPollingStatusType status =
        PQstatus(connection) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
    while ((status == PGRES_POLLING_READING || status == PGRES_POLLING_WRITING) &&
           await_socket(connection, status == PGRES_POLLING_READING ? POLLIN : POLLOUT, patience,
                        what, error))
        status = PQconnectPoll(connection);
    if (status != PGRES_POLLING_OK) {
        if (status == PGRES_POLLING_FAILED)
            complain(target, PQerrorMessage(connection), error);
        PQfinish(connection);
        return NULL;
    }
    PQsetNoticeReceiver(connection, receive_notice, session);
    g_hash_table_insert(session->connections, (gpointer)conninfo, connection);
    return connection;
}

static gboolean await_result(PGconn *connection, const Patience *patience, GError **error)
{
    while (PQisBusy(connection))
        if (!await_socket(connection, POLLIN, patience, "a query", error))
            return FALSE;
        else if (!PQconsumeInput(connection))
            break;
    return TRUE;
}

/* COPY TO STDOUT is worth timing, so its rows are read and dropped. There is none to send FROM
 * STDIN. */
static gboolean finish_copy(PGconn *connection, ExecStatusType status, const Patience *patience,
                            GError **error)
{
    if (status == PGRES_COPY_IN)
        PQputCopyEnd(connection, "pgverdict has no data to send");
    char *row = NULL;
    for (int length;
         status == PGRES_COPY_OUT && (length = PQgetCopyData(connection, &row, 1)) >= 0;) {
        if (length > 0)
            PQfreemem(row);
        else if (!await_socket(connection, POLLIN, patience, "a query", error))
            return FALSE;
        else if (!PQconsumeInput(connection))
            break;
    }
    return TRUE;
}

static PGresult *collect(PGconn *connection, Target target, const Patience *patience,
                         GError **error)
{
    g_autoptr(PGresult) kept = NULL;
    while (await_result(connection, patience, error)) {
        g_autoptr(PGresult) result = PQgetResult(connection);
        if (!result)
            return g_steal_pointer(&kept);
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE) {
            complain(target, PQresultErrorMessage(result), error);
            if (text_equal(PQresultErrorField(result, PG_DIAG_SQLSTATE), "25001"))
                error_hint(error, "The statements of one step are one transaction; give this one a "
                                  "step of its own.");
            return NULL;
        }
        if (!finish_copy(connection, status, patience, error))
            return NULL;
        if (!kept || status == PGRES_TUPLES_OK || PQresultStatus(kept) != PGRES_TUPLES_OK) {
            PQclear(kept);
            kept = g_steal_pointer(&result);
        }
    }
    /* On a server that is not ours, the query would otherwise go on. */
    PGcancel *cancel = target.server->data ? NULL : PQgetCancel(connection);
    char reason[256];
    if (cancel)
        PQcancel(cancel, reason, sizeof reason);
    PQfreeCancel(cancel);
    return NULL;
}

PGresult *session_query(Session *session, Target target, const char *sql,
                        const char *const *parameters, const Patience *patience, GError **error)
{
    PGconn *connection = session_connect(session, target, patience, error);
    if (!connection)
        return NULL;
    int is_sent = parameters
                      ? PQsendQueryParams(connection, sql, (int)g_strv_length((char **)parameters),
                                          NULL, parameters, NULL, NULL, 0)
                      : PQsendQuery(connection, sql);
    if (!is_sent)
        complain(target, PQerrorMessage(connection), error);
    PGresult *result = is_sent ? collect(connection, target, patience, error) : NULL;
    if (!result)
        g_hash_table_remove(session->connections, conninfo_of(target));
    return result;
}

const char *session_scalar(Session *session, Target target, const char *sql,
                           const Patience *patience, GError **error)
{
    g_autoptr(PGresult) result = session_query(session, target, sql, NULL, patience, error);
    if (!result)
        return NULL;
    return text_intern_string(
        PQntuples(result) > 0 && PQnfields(result) > 0 ? PQgetvalue(result, 0, 0) : "");
}
