/*
 * The queries step. Each file has a session and a transaction of its own, and each execution a
 * savepoint, so that all of them start from the same data. docs/queries.md has the file it writes.
 */
#include "experiment/steps/queries.h"
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "harness/postgres/digests.h"
#include "harness/steps/step.h"

#include <math.h>
#include <string.h>

/* The server ends a slow statement. One that will not end would slow the rest, so the run fails. */
enum { GRACE_SECONDS = 60 };

/* One file's executions. */
typedef struct {
    const Branch *branch;
    const QueriesOptions *options;
    const SqlFile *file;
    const SqlStatement *query; /* its last statement */
    Connections *connections;
    Target target;
    Deadline deadline; /* of the latest statement */
    RowDigest digest;
    gboolean is_digested;
} Trial;

static double statement_seconds(const QueriesOptions *options)
{
    return options->timeout > 0 ? options->timeout : USUAL_TIMEOUT;
}

static PGresult *ask(Trial *trial, Request request, GError **error)
{
    trial->deadline =
        deadline_new(&trial->branch->deadline, statement_seconds(trial->options) + GRACE_SECONDS);
    return connections_send(trial->connections, trial->target, &request, &trial->deadline, error);
}

static gboolean tell(Trial *trial, const char *sql, GError **error)
{
    g_autoptr(PGresult) result = ask(trial, (Request){.sql = sql}, error);
    return result != NULL;
}

static void drop_rows(const PGresult *result G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

/* DIGEST may be NULL. */
static gboolean run_statement(Trial *trial, const SqlStatement *statement, RowDigest *digest,
                              GError **error)
{
    Request request = {.sql = statement->text,
                       .input = statement->data,
                       .take_rows = digest ? digest_add_rows : drop_rows,
                       .data = digest};
    g_autoptr(PGresult) result = ask(trial, request, error);
    if (!result) {
        g_prefix_error(error, "%s:%d: ", trial->file->name, statement->line);
        return FALSE;
    }
    /* All that a write without RETURNING tells of its result is how many rows it touched. */
    if (digest && PQresultStatus(result) == PGRES_COMMAND_OK)
        digest->rows = g_ascii_strtoll(PQcmdTuples(result), NULL, 10);
    return TRUE;
}

/* The default gives way to a statement_timeout of the user's. */
static gboolean open_session(Trial *trial, GError **error)
{
    g_autofree char *sql = g_strdup_printf(
        "SELECT set_config('statement_timeout', '%d', false) WHERE %s",
        (int)MIN(ceil(1000 * statement_seconds(trial->options)), G_MAXINT),
        trial->options->timeout > 0 ? "true" : "current_setting('statement_timeout') = '0'");
    return tell(trial, sql, error);
}

static gboolean set_up(Trial *trial, GError **error)
{
    if (!tell(trial, "BEGIN", error))
        return FALSE;
    ARRAY_FOREACH(const SqlStatement, statement, trial->file->statements)
        if (statement != trial->query && !run_statement(trial, statement, NULL, error))
            return FALSE;
    return tell(trial, "SAVEPOINT pgverdict", error);
}

static gboolean time_query(Trial *trial, json_t *times, GError **error)
{
    for (int i = -trial->options->warmup; i < trial->options->repeat; i++) {
        RowDigest *digest = i < 0 && !trial->is_digested ? &trial->digest : NULL;
        gint64 start = g_get_monotonic_time();
        if (!run_statement(trial, trial->query, digest, error))
            return FALSE;
        if (i >= 0)
            json_array_append_new(times,
                                  json_real((double)(g_get_monotonic_time() - start) / 1000));
        trial->is_digested |= digest != NULL;
        if (!tell(trial, "ROLLBACK TO pgverdict", error))
            return FALSE;
    }
    return TRUE;
}

/* NULL for a statement that has no plan. */
static char *explain(Trial *trial, const char *format)
{
    g_autofree char *sql =
        g_strdup_printf("EXPLAIN (COSTS OFF, FORMAT %s) %s", format, trial->query->text);
    g_autoptr(PGresult) result = ask(trial, (Request){.sql = sql}, NULL);
    if (!result)
        return NULL;
    GString *text = g_string_new(NULL);
    for (int row = 0; row < PQntuples(result); row++)
        g_string_append_printf(text, "%s%s", row ? "\n" : "", PQgetvalue(result, row, 0));
    return g_string_free(text, FALSE);
}

/*
 * After the timing, which it would otherwise warm up. A failure here ends the session, and leaves
 * the times good. What has no plan gets no digest either: the rows of an EXPLAIN ANALYZE differ
 * every time.
 */
static void inspect(Trial *trial, json_t *entry)
{
    g_autofree char *plan = explain(trial, "TEXT");
    g_autofree char *tree = plan ? explain(trial, "JSON") : NULL;
    if (!tree)
        return;
    json_object_set_new(entry, "plan", json_from_text(plan));
    json_object_set_new(entry, "plan_shape", json_from_text(digest_of_plan(tree)));
    if (!trial->is_digested) {
        /* There was no warm-up to take it from. The server knows best whether a statement writes.
         */
        if (!tell(trial, "SET LOCAL transaction_read_only = on", NULL))
            return;
        if (!run_statement(trial, trial->query, &trial->digest, NULL))
            return;
    }
    json_object_set_new(entry, "rows", json_integer(trial->digest.rows));
    json_object_set_new(entry, "result", json_from_text(digest_of_rows(&trial->digest)));
    /* Closing would do, but the next query could then run into what is still being undone. */
    tell(trial, "ROLLBACK", NULL);
}

/* Fills in ENTRY. Fails only for what is no fault of the query's, such as an interruption. */
static gboolean try_file(const Branch *branch, const Step *step, const SqlFile *file, json_t *entry,
                         GError **error)
{
    g_autoptr(Connections) connections = connections_fork(branch->connections);
    Trial trial = {.branch = branch,
                   .options = step->options,
                   .file = file,
                   .query = file->statements->pdata[file->statements->len - 1],
                   .connections = connections,
                   .target = step_target(branch, step)};
    if (!open_session(&trial, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) times = json_array();
    if (set_up(&trial, &failure) && time_query(&trial, times, &failure)) {
        json_object_set(entry, "milliseconds", times);
        inspect(&trial, entry);
    }
    if (!deadline_check(&trial.deadline, file->name, error))
        return FALSE;
    g_autofree char *warnings = connections_take_warnings(connections, NULL);
    if (warnings)
        run_folder_add_note(branch->stage->writer, "The server warned in %s: %.200s.", file->name,
                            warnings);
    if (!failure)
        return TRUE;
    if (!branch->stage->is_measured)
        return error_system(error, "%s", failure->message);
    g_autofree char *message = g_strndup(failure->message, strcspn(failure->message, "\n"));
    json_object_set_new(entry, "error", json_from_text(message));
    return TRUE;
}

static gboolean write_results(const Branch *branch, const Step *step, json_t *entries,
                              GError **error)
{
    g_autoptr(json_t) results = json_pack("{si sO}", "pgverdict_queries", 1, "queries", entries);
    g_autoptr(GString) text = g_string_new(NULL);
    json_append(text, results);
    g_autofree char *name = g_strdup_printf("queries-%s.json", step->node);
    const char *path = run_folder_new_path(branch->stage->writer, name);
    if (!file_write(path, text->str, (gssize)text->len, error))
        return FALSE;
    step_add_file(branch, step, path, ROLE_RESULTS);
    return TRUE;
}

static gboolean run_queries(Branch *branch, const Step *step, GError **error)
{
    if (!step_save_settings(branch, error))
        return FALSE;
    g_autoptr(json_t) entries = json_array();
    ARRAY_FOREACH(const SqlFile, file, step->sql_files) {
        json_t *entry = json_pack("{so}", "query", json_from_text(queries_label(file)));
        json_array_append_new(entries, entry);
        step_await_turn(branch);
        if (!try_file(branch, step, file, entry, error))
            return FALSE;
    }
    return branch->stage->is_measured ? write_results(branch, step, entries, error) : TRUE;
}

/* Each statement has its own. */
static double no_timeout(const Step *step G_GNUC_UNUSED)
{
    return G_MAXINT;
}

const Action queries_action = {
    .verb = &queries_verb, .run = run_queries, .timeout = no_timeout, .has_clock = TRUE};
