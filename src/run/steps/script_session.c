#include "run/steps/script_session.h"

#include "base/error.h"
#include "base/text.h"

static PGresult *send_timed(const ScriptSession *session, Request request, ScriptOutcome *outcome,
                            GError **error)
{
    request.may_fail = TRUE;
    gint64 start = g_get_monotonic_time();
    PGresult *result =
        connections_send(session->connections, session->target, &request, session->deadline, error);
    outcome->microseconds += g_get_monotonic_time() - start;
    return result;
}

static gboolean run_statement(const ScriptSession *session, const char *sql, ScriptOutcome *outcome,
                              GError **error)
{
    g_auto(RowHash) rows = {0};
    Request request = {
        .sql = sql, .take_row = row_hash_add_row, .take_line = row_hash_add_line, .data = &rows};
    g_autoptr(PGresult) result = send_timed(session, request, outcome, error);
    if (result && row_hash_add_last(&rows, result)) {
        outcome->has_result = TRUE;
        outcome->rows.rows += rows.rows;
        outcome->rows.low += rows.low;
        outcome->rows.high += rows.high;
    }
    return result != NULL;
}

static gboolean set_from_row(const ScriptSession *session, const PGresult *rows, GError **error)
{
    if (PQntuples(rows) != 1)
        return error_system(error, "\\gset needs one row, but the query gave %d", PQntuples(rows));
    for (int column = 0; column < PQnfields(rows); column++)
        if (PQgetisnull(rows, 0, column))
            g_hash_table_remove(session->variables, PQfname(rows, column));
        else
            g_hash_table_insert(session->variables, g_strdup(PQfname(rows, column)),
                                g_strdup(PQgetvalue(rows, 0, column)));
    return TRUE;
}

static gboolean run_values(const ScriptSession *session, const PGresult *rows,
                           ScriptOutcome *outcome, GError **error)
{
    for (int row = 0; row < PQntuples(rows); row++)
        for (int column = 0; column < PQnfields(rows); column++)
            if (!PQgetisnull(rows, row, column) &&
                !run_statement(session, PQgetvalue(rows, row, column), outcome, error))
                return FALSE;
    return TRUE;
}

static gboolean run_line(const ScriptSession *session, const ScriptLine *line,
                         ScriptOutcome *outcome, GError **error)
{
    if (line->kind == LINE_SET) {
        g_hash_table_insert(session->variables, g_strdup(line->variable), g_strdup(line->text));
        return TRUE;
    }
    g_autofree char *sql = sql_replace_variables(line->text, session->variables);
    if (line->kind == LINE_STATEMENT)
        return run_statement(session, sql, outcome, error);
    g_autoptr(PGresult) rows = send_timed(session, (Request){.sql = sql}, outcome, error);
    if (!rows)
        return FALSE;
    return line->kind == LINE_GSET ? set_from_row(session, rows, error)
                                   : run_values(session, rows, outcome, error);
}

gboolean script_session_run(const ScriptSession *session, const GPtrArray *lines,
                            ScriptOutcome *outcome, GError **error)
{
    ARRAY_FOREACH(const ScriptLine, line, lines)
        if (!run_line(session, line, outcome, error)) {
            g_prefix_error(error, "%s:%d: ", session->file, line->line);
            return FALSE;
        }
    return TRUE;
}
