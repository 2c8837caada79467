#include "run/steps/suite.h"

#include "base/error.h"
#include "base/file.h"

#include <math.h>
#include <string.h>

/* How long after its timeout the server may take to end a statement. */
enum { GRACE_SECONDS = 60 };

static double statement_seconds(const QueriesOptions *options)
{
    return options->timeout > 0 ? options->timeout : USUAL_TIMEOUT;
}

/* The default timeout gives way to a statement_timeout of the user's. */
char *suite_timeouts_sql(const QueriesOptions *options)
{
    return g_strdup_printf(
        "SELECT set_config('statement_timeout', '%d', false) WHERE %s; "
        "SELECT set_config(name, '0', false) FROM unnest('{idle_in_transaction_session_timeout, "
        "idle_session_timeout, transaction_timeout}'::text[]) name "
        "WHERE current_setting(name, true) <> '0'",
        (int)MIN(ceil(1000 * statement_seconds(options)), G_MAXINT),
        options->timeout > 0 ? "true" : "current_setting('statement_timeout') = '0'");
}

double suite_patience(const QueriesOptions *options, int count)
{
    return count * statement_seconds(options) + GRACE_SECONDS;
}

double suite_no_timeout(const Step *step G_GNUC_UNUSED)
{
    return G_MAXINT;
}

gboolean suite_keep_failure(const StepThread *thread, json_t *entry, const GError *failure,
                            GError **error)
{
    if (!thread->context->is_measured)
        return error_system(error, "%s", failure->message);
    g_autofree char *message = g_strndup(failure->message, strcspn(failure->message, "\n"));
    json_object_set_new(entry, PART_ERROR, json_from_text(message));
    return TRUE;
}

void suite_add_starved(json_t *entry, json_t *starved)
{
    JSON_FOREACH(milliseconds, starved)
        if (json_number_value(milliseconds) > 0)
            json_object_set(entry, "starved_milliseconds", starved);
}

gboolean suite_write_results(const StepThread *thread, const Step *step, json_t *entries,
                             GError **error)
{
    /* A follow-up of some members may leave a step with none. */
    if (!thread->context->is_measured || json_array_size(entries) == 0)
        return TRUE;
    g_autoptr(json_t) results = json_pack("{si sO}", "pgverdict_queries", 1, "queries", entries);
    g_autoptr(GString) text = g_string_new(NULL);
    json_append(text, results);
    g_autofree char *name = g_strdup_printf("queries-%s.json", step->node);
    const char *path = run_folder_new_path(thread->context->writer, name);
    if (!file_write(path, text->str, (gssize)text->len, error))
        return FALSE;
    step_add_file(thread, step, path, ROLE_RESULTS);
    return TRUE;
}
