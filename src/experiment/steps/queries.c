#include "experiment/steps/queries.h"

#include "base/csv_output.h"
#include "base/error.h"
#include "base/number.h"
#include "experiment/steps/shell.h"

#include <string.h>

enum { DEFAULT_WARMUP = 1, DEFAULT_REPEAT = 5, LINE_WIDTH = 64 };

const char *queries_label(const SqlFile *file)
{
    g_autofree char *base = g_path_get_basename(file->name);
    gsize length = strlen(base), suffix = strlen(".sql");
    if (length > suffix && g_str_has_suffix(base, ".sql"))
        length -= suffix;
    return text_intern_span(base, length);
}

/* Each file runs in a transaction that is rolled back, so that it leaves nothing to the next. */
static void check_statements(const SqlFile *file, const Variables *vars)
{
    if (file->statements->len == 0)
        error_at(variables_error(vars), file->name, 1, "the file has no query");
    ARRAY_FOREACH(const SqlStatement, statement, file->statements) {
        if (!variables_is_ok(vars) ||
            !text_says(statement->text, "^(?:BEGIN|START|COMMIT|END|ABORT|VACUUM|"
                                        "PREPARE\\s+TRANSACTION|ROLLBACK(?!.*\\bTO\\b))\\b"))
            continue;
        error_at(vars->error, file->name, statement->line,
                 "%.*s cannot be used in a query's file, which is one transaction",
                 (int)strspn(statement->text, G_CSET_a_2_z G_CSET_A_2_Z), statement->text);
        error_hint(vars->error, "Move it to an sql step.");
    }
}

static void add_file(Step *step, const char *name, const Yaml *place, const Plan *plan,
                     const Variables *vars)
{
    SqlFile *file = sql_file_read(plan, name, place, vars);
    if (!file)
        return;
    const char *label = queries_label(file);
    ARRAY_FOREACH(const SqlFile, other, step->sql_files)
        if (queries_label(other) == label)
            variables_fail(vars, place, "\"%s\" and \"%s\" would both be the query \"%s\"",
                           other->name, name, label);
    check_statements(file, vars);
    g_ptr_array_add(step->sql_files, file);
}

static void read_files(Step *step, const Yaml *place, const Plan *plan, const Variables *vars)
{
    QueriesOptions *queries = step->options;
    g_autoptr(GPtrArray) written = yaml_texts(place, "files", variables_error(vars));
    ARRAY_FOREACH(const char, text, written) {
        const char *pattern = variables_expand(vars, text, place);
        g_autoptr(GPtrArray) names = plan_find_files(plan, pattern);
        if (names->len == 0)
            variables_fail(vars, place, "no file matches \"%s\"", text_excerpt(pattern).text);
        ARRAY_FOREACH(const char, name, names)
            add_file(step, name, place, plan, vars);
        g_ptr_array_add(queries->patterns, (gpointer)pattern);
    }
}

static void read_queries(Step *step, const Yaml *map, const Plan *plan, const Variables *vars)
{
    QueriesOptions *queries = step->options;
    queries->patterns = g_ptr_array_new();
    step->sql_files = g_ptr_array_new_with_free_func(sql_file_free);
    step->needs.node = TRUE;
    step->own_metric = step->name ? text_intern("%s_time", step->name) : text_intern_string("time");
    step->cost.is_open_ended = TRUE;
    if (!yaml_expect_keys(map, "queries", WORDS("files", "warmup", "repeat", "timeout"),
                          variables_error(vars)))
        return;
    queries->warmup = variables_int(vars, map, "warmup", 0, DEFAULT_WARMUP);
    queries->repeat = variables_int(vars, map, "repeat", 1, DEFAULT_REPEAT);
    /* Also beside the verb it holds for each query, since a slow one must not cost the others. */
    queries->timeout = variables_seconds(vars, map, "timeout", step->timeout);
    step->timeout = 0;
    read_files(step, yaml_get(map, "files"), plan, vars);
    if (step->sql_files->len == 0)
        variables_fail(vars, map, "queries needs files, such as queries/*.sql");
    ARRAY_FOREACH(const PlanCase, plan_case, labels_get(vars->values, "query") ? plan->cases : NULL)
        if (labels_get(plan_case->labels, "query"))
            variables_fail(vars, map, "queries gives the label \"query\", so no case may have it");
}

static void clear(Step *step)
{
    QueriesOptions *queries = step->options;
    g_clear_pointer(&queries->patterns, g_ptr_array_unref);
}

static void describe(const Step *step, GString *out)
{
    const QueriesOptions *queries = step->options;
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    ARRAY_FOREACH(const SqlFile, file, step->sql_files)
        g_ptr_array_add(labels, (gpointer)queries_label(file));
    g_autofree char *patterns = text_join(queries->patterns, " "), *list = text_join(labels, ", ");
    g_string_append_printf(out, "queries %s\n(the median of %d, after %d unmeasured", patterns,
                           queries->repeat, queries->warmup);
    if (queries->timeout > 0)
        g_string_append_printf(out, "; each within %s", number_span(queries->timeout).text);
    g_string_append(out, ")\n");
    text_append_wrapped(out, list, LINE_WIDTH, "", "");
}

static json_t *specify(const Step *step)
{
    const QueriesOptions *queries = step->options;
    json_t *files = json_array();
    ARRAY_FOREACH(const SqlFile, file, step->sql_files) {
        g_autofree char *script = sql_file_script(file);
        json_array_append_new(files,
                              json_pack("{so so}", "query", json_from_text(queries_label(file)),
                                        "text", json_from_text(script)));
    }
    return json_pack("{so si si}", "queries", files, "warmup", queries->warmup, "repeat",
                     queries->repeat);
}

static gboolean may_record(const Step *step, const char *metric)
{
    return text_equal(metric, step->own_metric);
}

/* The patterns, so that a file which is new to one is seen too. */
static void find_files(const Step *step, const char *bindir G_GNUC_UNUSED, GPtrArray *reads,
                       GPtrArray *writes G_GNUC_UNUSED)
{
    const QueriesOptions *queries = step->options;
    const SqlFile *first = step->sql_files->pdata[0];
    if (!first->is_builtin)
        g_ptr_array_extend(reads, queries->patterns, NULL, NULL);
}

/* Each is a branch, so that it has a session of its own, and its failure ends nothing else. */
static void write_query(const Step *step, const SqlFile *file, Shell *shell)
{
    const QueriesOptions *queries = step->options;
    g_autoptr(GString) label = g_string_new(NULL);
    csv_output_field(label, queries_label(file));
    shell_line(shell, "(");
    shell->depth++;
    shell_call(shell, "begin_query",
               WORDS(label->str, text_intern("%.0f", 1000 * queries->timeout)));
    ARRAY_FOREACH(const SqlStatement, statement, file->statements) {
        gboolean is_last = statement_index + 1 == file->statements->len;
        shell_call(shell,
                   is_last ? text_intern("time_query %d %d", queries->warmup, queries->repeat)
                           : "sql",
                   WORDS(statement->text, statement->data));
    }
    shell_record(shell, step, "record_median", "time", "ms", "");
    shell_line(shell, "end_fork");
    shell->depth--;
    shell_line(shell, ") &");
    shell_line(shell, "await_query $! %s", shell->is_measured ? "warn" : "die");
}

static void write_shell(const Step *step, Shell *shell)
{
    shell->has_queries = TRUE;
    ARRAY_FOREACH(const SqlFile, file, step->sql_files)
        write_query(step, file, shell);
}

const Verb queries_verb = {.name = "queries",
                           .options_size = sizeof(QueriesOptions),
                           .read = read_queries,
                           .clear = clear,
                           .describe = describe,
                           .specify = specify,
                           .may_record = may_record,
                           .find_files = find_files,
                           .connects_anew = TRUE,
                           .write_shell = write_shell};
