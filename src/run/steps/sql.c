/* The sql and check steps. */
#include "base/error.h"
#include "base/text.h"
#include "plan/sql_file.h"
#include "run/steps/step.h"

#include <math.h>

/*
 * Adds to the result of a timed step, off the clock. A `value` is a figure, and is expected to
 * differ between the sides.
 */
static void note_result(StepThread *thread, const Step *step, Connections *connections,
                        const SqlStatement *statement, const GPtrArray *statements,
                        PGresult *result)
{
    if (!thread->result || step->value_metric || !statement)
        return;
    gint64 start = g_get_monotonic_time();
    g_auto(SqlOrdering) ordering = sql_ordering(statement, statements);
    g_auto(RowHash) rows = {0};
    result_hash_watch(&rows, &ordering);
    Deadline deadline = deadline_new(NULL, USUAL_TIMEOUT);
    deadline.cancelled = thread->deadline.cancelled;
    gboolean has_result = row_hash_add_last(&rows, result);
    step_discount_since(thread, start);
    if (!has_result)
        return;
    gboolean runs_again = result_hash_runs_again(thread->result, &rows, &ordering);
    if (runs_again)
        spans_pause(thread, connections);
    start = g_get_monotonic_time();
    result_hash_add(thread->result, &rows, &ordering,
                    (Session){connections, step_target(thread, step), &deadline});
    step_discount_since(thread, start);
    if (runs_again)
        spans_resume(thread, connections);
}

static void note_warnings(const StepThread *thread, const Step *step, Connections *connections)
{
    /* A warning about a setting that holds only for the set-up is not true of any run. */
    const Labels *passing = NULL;
    if (!thread->context->is_measured && job_can_copy_setup(thread->context->deployment->job))
        passing = step_target(thread, step).server->node->setup_settings;
    g_autofree char *warnings = connections_take_warnings(connections, passing);
    if (warnings)
        run_folder_add_note(thread->context->writer,
                            "The server warned at line %d of the experiment: %.200s.",
                            step->yaml->line, warnings);
}

/* Stops at the first error. Gives the last result that has rows, or else the last. */
static PGresult *run_statements(StepThread *thread, const Step *step, const SqlFile *file,
                                Connections *session, GError **error)
{
    Target target = step_target(thread, step);
    g_autoptr(PGresult) kept = NULL;
    int open_line = 0; /* where the transaction that is open began */
    ARRAY_FOREACH(const SqlStatement, statement, file->statements) {
        Request request = {.sql = statement->text, .input = statement->data};
        PGresult *result = connections_send(session, target, &request, &thread->deadline, error);
        if (!result) {
            g_prefix_error(error, "%s:%d: ", file->name, statement->line);
            return NULL;
        }
        note_result(thread, step, session, statement, file->statements, result);
        kept = result_keep_better(kept, result);
        if (!connections_in_transaction(session, target))
            open_line = 0;
        else if (!open_line)
            open_line = statement->line;
    }
    if (!open_line)
        return g_steal_pointer(&kept);
    error_system(error, "%s:%d: the file ends inside the transaction that begins here", file->name,
                 open_line);
    error_hint(error, "End it with COMMIT or ROLLBACK.");
    return NULL;
}

/* In a session of its own, as under psql -f, so that what a dump SETs ends with it. */
static PGresult *run_file(StepThread *thread, const Step *step, const SqlFile *file, GError **error)
{
    gint64 start = g_get_monotonic_time();
    if (!step_save_settings(thread, error))
        return NULL;
    g_autoptr(Connections) session =
        connections_fork(thread->connections, text_intern("file %s", queries_label(file)));
    Target target = step_target(thread, step);
    const PGconn *connection = connections_open(session, target, &thread->deadline, error);
    if (!connection)
        return NULL;
    Starvation starvation =
        starvation_prepare(thread, target.server, step->time_metric ? connection : NULL);
    starvation_start(&starvation);
    thread->unmeasured += g_get_monotonic_time() - start;
    start = g_get_monotonic_time() - thread->unmeasured;
    PGresult *result = run_statements(thread, step, file, session, error);
    double timed = (double)(g_get_monotonic_time() - thread->unmeasured - start) / 1000;
    thread->aftermath = llround(1000 * starvation_end_step(thread, step, &starvation, timed));
    note_warnings(thread, step, session);
    return result;
}

static PGresult *run_text(StepThread *thread, const Step *step, GError **error)
{
    PGresult *result = connections_query(thread->connections, step_target(thread, step), step->text,
                                         NULL, &thread->deadline, error);
    note_warnings(thread, step, thread->connections);
    if (!result || !thread->result)
        return result;
    gint64 start = g_get_monotonic_time();
    g_autoptr(GPtrArray) statements = sql_split(step->text, step->yaml->file, 1, NULL);
    const SqlStatement *statement = statements ? sql_main_statement(statements) : NULL;
    thread->unmeasured += g_get_monotonic_time() - start;
    note_result(thread, step, thread->connections, statement, statements, result);
    /* Drop the warnings from running the query again, which repeat those already noted. */
    g_free(connections_take_warnings(thread->connections, NULL));
    return result;
}

static gboolean run_sql(StepThread *thread, const Step *step, GError **error)
{
    if (!*text_skip_spaces(step->text))
        return TRUE;
    const SqlFile *file = array_at(step->sql_files, 0);
    g_autoptr(PGresult) result =
        file ? run_file(thread, step, file, error) : run_text(thread, step, error);
    if (!result || !step->value_metric)
        return result != NULL;
    if (PQntuples(result) != 1 || PQnfields(result) < 1)
        return error_system(error, "the query for \"%s\" must give one row, not %d",
                            step->value_metric, PQntuples(result));
    /* A null says that this server has no such figure, which is not the same as 0. */
    if (PQgetisnull(result, 0, 0))
        return TRUE;
    return step_record_value(thread, step, PQgetvalue(result, 0, 0), NULL, error);
}

gboolean step_ask_if_true(StepThread *thread, const Step *step, gboolean *is_true, GError **error)
{
    g_autoptr(PGresult) result = connections_query(thread->connections, step_target(thread, step),
                                                   step->text, NULL, &thread->deadline, error);
    *is_true = result && PQntuples(result) > 0 && PQnfields(result) > 0;
    for (int row = 0; *is_true && row < PQntuples(result); row++)
        *is_true = text_equal(PQgetvalue(result, row, 0), "t");
    return result != NULL;
}

static gboolean run_check(StepThread *thread, const Step *step, GError **error)
{
    gboolean is_true;
    if (!step_ask_if_true(thread, step, &is_true, error))
        return FALSE;
    if (is_true)
        return TRUE;
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(step->text), "\n", ' '));
    return error_system(error, "the check is not true on node \"%s\": %.300s", step->node, text);
}

static void connect_ahead(StepThread *thread, const Step *step)
{
    if (!step->sql_files)
        connections_open(thread->connections, step_target(thread, step), &thread->deadline, NULL);
}

const Action sql_action = {.verb = &sql_verb, .run = run_sql, .connect_ahead = connect_ahead};
const Action check_action = {.verb = &check_verb, .run = run_check, .connect_ahead = connect_ahead};
