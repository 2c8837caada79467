/* The sql and check steps. */
#include "base/error.h"
#include "base/text.h"
#include "experiment/sql_file.h"
#include "harness/steps/step.h"

/* Stops at the first error. Gives the last result that has rows, or else the last. */
static PGresult *run_file(Branch *branch, const Step *step, const SqlFile *file, GError **error)
{
    g_autoptr(PGresult) kept = NULL;
    ARRAY_FOREACH(const SqlStatement, statement, file->statements) {
        Request request = {.sql = statement->text, .input = statement->data};
        PGresult *result = connections_send(branch->connections, step_target(branch, step),
                                            &request, &branch->deadline, error);
        if (!result) {
            g_prefix_error(error, "%s:%d: ", file->name, statement->line);
            return NULL;
        }
        kept = result_keep_better(kept, result);
    }
    return g_steal_pointer(&kept);
}

static gboolean run_sql(Branch *branch, const Step *step, GError **error)
{
    if (!*text_skip_spaces(step->text))
        return TRUE;
    const SqlFile *file = array_at(step->sql_files, 0);
    g_autoptr(PGresult) result =
        file ? run_file(branch, step, file, error)
             : connections_query(branch->connections, step_target(branch, step), step->text, NULL,
                                 &branch->deadline, error);
    /* A warning about a setting that holds only for the set-up is not true of any run. */
    const Labels *passing = NULL;
    if (!branch->stage->is_measured && job_can_copy_setup(branch->stage->deployment->job))
        passing = step_target(branch, step).server->node->setup_settings;
    g_autofree char *warnings = connections_take_warnings(branch->connections, passing);
    if (warnings)
        run_folder_add_note(branch->stage->writer,
                            "The server warned at line %d of the experiment: %.200s.",
                            step->yaml->line, warnings);
    if (!result || !step->value_metric)
        return result != NULL;
    if (PQntuples(result) != 1 || PQnfields(result) < 1)
        return error_system(error, "the query for \"%s\" must give one row, not %d",
                            step->value_metric, PQntuples(result));
    /* A null says that this server has no such figure, which is not the same as 0. */
    if (PQgetisnull(result, 0, 0))
        return TRUE;
    return step_record_value(branch, step, PQgetvalue(result, 0, 0), NULL, error);
}

gboolean step_ask_if_true(Branch *branch, const Step *step, gboolean *is_true, GError **error)
{
    g_autoptr(PGresult) result = connections_query(branch->connections, step_target(branch, step),
                                                   step->text, NULL, &branch->deadline, error);
    *is_true = result && PQntuples(result) > 0 && PQnfields(result) > 0;
    for (int row = 0; *is_true && row < PQntuples(result); row++)
        *is_true = text_equal(PQgetvalue(result, row, 0), "t");
    return result != NULL;
}

static gboolean run_check(Branch *branch, const Step *step, GError **error)
{
    gboolean is_true;
    if (!step_ask_if_true(branch, step, &is_true, error))
        return FALSE;
    if (is_true)
        return TRUE;
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(step->text), "\n", ' '));
    return error_system(error, "the check is not true on node \"%s\": %.300s", step->node, text);
}

static void connect_ahead(Branch *branch, const Step *step)
{
    connections_open(branch->connections, step_target(branch, step), &branch->deadline, NULL);
}

const Action sql_action = {.verb = &sql_verb, .run = run_sql, .connect_ahead = connect_ahead};
const Action check_action = {.verb = &check_verb, .run = run_check, .connect_ahead = connect_ahead};
