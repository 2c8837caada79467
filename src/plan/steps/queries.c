#include "plan/steps/queries.h"

#include "base/csv_output.h"
#include "base/error.h"
#include "base/number.h"
#include "model/suite.h"
#include "plan/sql_query.h"
#include "plan/steps/shell.h"

#include <string.h>

enum { DEFAULT_WARMUP = 1, DEFAULT_REPEAT = 5, LINE_WIDTH = 64 };

/*
 * An index over rows that had HOT updates is hidden from every transaction that might see their old
 * versions, even the one that made it. Our transaction sees only the new versions and is never
 * committed, so this makes the index usable. It first tests whether there is such an index, since
 * changing one takes a superuser.
 */
const char queries_release_indexes_sql[] =
    "DO $$ BEGIN IF EXISTS (SELECT FROM pg_index WHERE indcheckxmin AND age(xmin) <= 0) THEN "
    "UPDATE pg_index SET indcheckxmin = false WHERE indcheckxmin AND age(xmin) <= 0; "
    "END IF; END $$";

const char *queries_label(const SqlFile *file)
{
    g_autofree char *base = g_path_get_basename(file->name);
    gssize stem = sql_file_stem_length(base);
    return text_intern_span(base, stem > 0 ? (gsize)stem : strlen(base));
}

gboolean queries_list_has(const char *list, const char *name)
{
    g_autoptr(GPtrArray) names = text_split(list, ",");
    return text_equal(list, name) || g_ptr_array_find(names, name, NULL);
}

QueryParts queries_parts(const SqlFile *file)
{
    const SqlStatement *query = sql_main_statement(file->statements);
    /*
     * COPY FREEZE fails if there is a savepoint between it and the making or emptying of its table.
     */
    if (sql_starts_with(query, WORDS("copy")) && text_says(query->text, "\\bFREEZE\\b"))
        return (QueryParts){query, .repeats_setup = TRUE};
    /*
     * A set-up of nothing but SETs is free to repeat. Each execution is then a transaction of its
     * own, which also shows a result with now() in it to be unsteady.
     */
    const SqlStatement *const *statement = (const SqlStatement *const *)file->statements->pdata;
    while (*statement != query && sql_starts_with(*statement, WORDS("set")))
        statement++;
    return (QueryParts){query, .repeats_setup = *statement == query};
}

/* The line of the timed statement, or 0 if that is simply the last. */
static int unusual_line(const SqlFile *file)
{
    const SqlStatement *query = sql_main_statement(file->statements);
    return query == array_at(file->statements, file->statements->len - 1) ? 0 : query->line;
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

/* LABELS has the files so far, by their label. */
static void add_file(Step *step, const char *name, const Yaml *place, GHashTable *labels,
                     const Variables *vars)
{
    SqlFile *file = sql_file_read(vars->experiment, name, place, vars);
    if (!file)
        return;
    const char *label = queries_label(file);
    const SqlFile *other = g_hash_table_lookup(labels, label);
    if (other)
        variables_fail(vars, place, "\"%s\" and \"%s\" would both be the query \"%s\"", other->name,
                       name, label);
    g_hash_table_insert(labels, (gpointer)label, file);
    check_statements(file, vars);
    g_ptr_array_add(step->sql_files, file);
    g_ptr_array_add(step->members, (gpointer)label);
}

static void read_files(Step *step, const Yaml *place, const Experiment *experiment,
                       const Variables *vars)
{
    QueriesOptions *queries = step->options;
    g_autoptr(GPtrArray) written = yaml_texts(place, "files", variables_error(vars));
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const char, text, written) {
        const char *pattern = variables_expand(vars, text, place);
        g_autoptr(GPtrArray) names = experiment_find_files(experiment, pattern);
        if (names->len == 0)
            variables_fail(vars, place, "no file matches \"%s\"", text_excerpt(pattern).text);
        ARRAY_FOREACH(const char, name, names)
            add_file(step, name, place, labels, vars);
        g_ptr_array_add(queries->patterns, (gpointer)pattern);
    }
}

void queries_read_suite(Step *step, const Yaml *map, const char *const *keys, const Variables *vars)
{
    QueriesOptions *queries = step->options;
    queries->patterns = g_ptr_array_new();
    step->members = g_ptr_array_new();
    step->needs.node = TRUE;
    step->own_metric = step->name ? text_intern("%s_time", step->name) : text_intern_string("time");
    step->cost.is_open_ended = TRUE;
    if (!yaml_expect_keys(map, step->verb->name, keys, variables_error(vars)))
        return;
    queries->warmup = variables_int(vars, map, "warmup", 0, DEFAULT_WARMUP);
    queries->repeat = variables_int(vars, map, "repeat", 1, DEFAULT_REPEAT);
    /*
     * The step's own timeout also holds for each query, so that a slow one cannot starve the rest.
     */
    queries->timeout = variables_seconds(vars, map, "timeout", step->timeout);
    step->timeout = 0;
}

void queries_check_label(const Step *step, const Yaml *map, const Experiment *experiment,
                         const Variables *vars)
{
    const char *key = step->verb->member_label;
    ARRAY_FOREACH(const PlanCase, plan_case,
                  labels_get(vars->values, key) ? experiment->cases : NULL)
        if (labels_get(plan_case->labels, key))
            variables_fail(vars, map, "%s gives the label \"%s\", so no case may have it",
                           step->verb->name, key);
}

static void read_queries(Step *step, const Yaml *map, const Experiment *experiment,
                         const Variables *vars)
{
    step->sql_files = g_ptr_array_new_with_free_func(sql_file_free);
    queries_read_suite(step, map, WORDS("files", "warmup", "repeat", "timeout"), vars);
    if (!variables_is_ok(vars))
        return;
    read_files(step, yaml_get(map, "files"), experiment, vars);
    if (step->sql_files->len == 0)
        variables_fail(vars, map, "queries needs files, such as queries/*.sql");
    queries_check_label(step, map, experiment, vars);
}

static void clear(Step *step)
{
    QueriesOptions *queries = step->options;
    g_clear_pointer(&queries->patterns, g_ptr_array_unref);
}

static void select_members(Step *step, const char *list)
{
    for (guint i = step->sql_files->len; i-- > 0;)
        if (!queries_list_has(list, queries_label(step->sql_files->pdata[i])))
            g_ptr_array_remove_index(step->sql_files, i);
}

static void describe(const Step *step, GString *out)
{
    const QueriesOptions *queries = step->options;
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    ARRAY_FOREACH(const SqlFile, file, step->sql_files) {
        const char *label = queries_label(file);
        if (unusual_line(file))
            label = text_intern("%s (line %d)", label, unusual_line(file));
        g_ptr_array_add(labels, (gpointer)label);
    }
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
    json_t *files = json_object();
    ARRAY_FOREACH(const SqlFile, file, step->sql_files)
        json_object_set_new(files, text_intern("%u %s", file_index, queries_label(file)),
                            json_from_text(file->hash));
    return json_pack("{so si si}", "queries", files, "warmup", queries->warmup, "repeat",
                     queries->repeat);
}

static gboolean may_record(const Step *step, const char *metric)
{
    return text_equal(metric, step->own_metric);
}

/* Gives the globs and not their files, so that a file which newly matches is noticed too. */
static void find_files(const Step *step, const char *bindir G_GNUC_UNUSED, GPtrArray *reads,
                       GPtrArray *writes G_GNUC_UNUSED)
{
    const QueriesOptions *queries = step->options;
    const SqlFile *first = array_at(step->sql_files, 0);
    if (first && !first->is_builtin)
        g_ptr_array_extend(reads, queries->patterns, NULL, NULL);
}

/* A query runs in a subshell, so that it has its own session and its failure ends nothing else. */
static void write_query(const Step *step, const SqlFile *file, Shell *shell)
{
    const QueriesOptions *queries = step->options;
    g_autoptr(GString) label = g_string_new(NULL);
    csv_output_field(label, queries_label(file));
    shell_line(shell, "(");
    shell->depth++;
    shell_call(shell, "begin_query",
               WORDS(label->str, text_intern("%.0f", 1000 * queries->timeout)));
    QueryParts parts = queries_parts(file);
    shell_line(shell, "set_up_query() {");
    shell->depth++;
    shell_line(shell, "sql BEGIN");
    ARRAY_FOREACH(const SqlStatement, statement, file->statements) {
        if (statement == parts.query)
            break;
        shell_call(shell, "sql", WORDS(statement->text, statement->data));
    }
    if (!parts.repeats_setup)
        shell_call(shell, "sql", WORDS(queries_release_indexes_sql));
    shell->depth--;
    shell_line(shell, "}");
    g_autofree char *renewal = sql_renewal(parts.query, file->statements);
    shell_call(shell,
               text_intern("time_query %s %d %d", parts.repeats_setup ? "each" : "once",
                           queries->warmup, queries->repeat),
               WORDS(renewal, parts.query->text, parts.query->data));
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
                           .member_label = LABEL_QUERY,
                           .read = read_queries,
                           .select_members = select_members,
                           .clear = clear,
                           .describe = describe,
                           .specify = specify,
                           .may_record = may_record,
                           .find_files = find_files,
                           .connects_anew = TRUE,
                           .write_shell = write_shell};
