#include "plan/sql_file.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"

#include <string.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void sql_file_clear(gpointer file)
{
    g_ptr_array_unref(((SqlFile *)file)->statements);
}

void sql_file_free(gpointer file)
{
    g_rc_box_release_full(file, sql_file_clear);
}

GHashTable *sql_file_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, sql_file_free);
}

/* Not experiment_read_file(), whose tidying of the text would change a string or a COPY's data. */
static char *read_source(const Experiment *experiment, const char *name, GError **error)
{
    const char *path = experiment_path(experiment, name), *end;
    struct stat status;
    if (stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || status.st_size > LIMIT_SQL_FILE_BYTES)) {
        error_input(error, "\"%s\" is not a plain file of up to %d MiB", name,
                    LIMIT_SQL_FILE_BYTES / MEBIBYTE);
        return NULL;
    }
    gsize length;
    g_autofree char *text = file_read(path, &length, error);
    if (!text || g_utf8_validate_len(text, length, &end))
        return g_steal_pointer(&text);
    int line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    error_at(error, name, line, "the text is not UTF-8");
    return NULL;
}

/* A copy of LIKE without statements. Their texts go in the experiment's pool, which shares them. */
static SqlFile *sql_file_new(SqlFile like)
{
    like.statements = g_ptr_array_new_with_free_func(g_free);
    return g_rc_box_dup(sizeof like, &like);
}

static void add_statement(SqlFile *file, SqlStatement statement, TextPool *texts)
{
    statement.text = (char *)text_pool_keep(texts, statement.text);
    statement.data = statement.data ? (char *)text_pool_keep(texts, statement.data) : NULL;
    g_ptr_array_add(file->statements, g_memdup2(&statement, sizeof statement));
}

static void add_split(SqlFile *file, const char *text, int line, const Variables *vars)
{
    g_autoptr(GPtrArray) statements = sql_split(text, file->name, line, variables_error(vars));
    ARRAY_FOREACH(const SqlStatement, statement, statements)
        add_statement(file, *statement, vars->experiment->texts);
}

/* Takes over FILE, and returns it unless there has been an error. */
static SqlFile *finish(SqlFile *file, const Variables *vars)
{
    if (!variables_is_ok(vars)) {
        sql_file_free(file);
        return NULL;
    }
    g_autofree char *script = sql_file_script(file);
    file->hash = source_hash(script, strlen(script));
    return file;
}

/* The file as it was written, which the experiment owns. */
static SqlFile *read_once(const Experiment *experiment, const char *name, const Yaml *place,
                          const Variables *vars)
{
    SqlFile *file = g_hash_table_lookup(experiment->sql_files, name);
    if (file)
        return file;
    g_autoptr(GError) failure = NULL;
    const char *builtin = experiment->is_builtin ? experiment_builtin_file(name) : NULL;
    g_autofree char *source = builtin ? g_strdup(builtin) : read_source(experiment, name, &failure);
    if (failure) {
        variables_fail(vars, place, "%s", failure->message);
        return NULL;
    }
    file = sql_file_new((SqlFile){.name = name,
                                  .is_builtin = builtin != NULL,
                                  .source = text_pool_keep(experiment->texts, source)});
    const char *unmarked = text_after(source, BYTE_ORDER_MARK);
    add_split(file, unmarked ? unmarked : source, 1, vars);
    file = finish(file, vars);
    if (file)
        g_hash_table_insert(experiment->sql_files, (gpointer)name, file);
    return file;
}

SqlFile *sql_file_read(const Experiment *experiment, const char *name, const Yaml *place,
                       const Variables *vars)
{
    SqlFile *written =
        variables_check_size(vars, place) ? read_once(experiment, name, place, vars) : NULL;
    if (!written)
        return NULL;
    if (!strstr(written->source, "$("))
        return g_rc_box_acquire(written);
    SqlFile *file = sql_file_new(*written);
    ARRAY_FOREACH(const SqlStatement, statement, written->statements) {
        SqlStatement expanded = *statement;
        expanded.text = (char *)variables_expand_sql(
            vars, statement->text, &(Yaml){.file = name, .line = statement->line});
        /* A variable may stand for several statements or for none, so its text is split again. */
        if (statement->data || expanded.text == statement->text)
            add_statement(file, expanded, experiment->texts);
        else
            add_split(file, expanded.text, statement->line, vars);
    }
    return finish(file, vars);
}

char *sql_file_script(const SqlFile *file)
{
    GString *script = g_string_new(NULL);
    ARRAY_FOREACH(const SqlStatement, statement, file->statements) {
        g_string_append_printf(script, "%s;\n", statement->text);
        if (!statement->data)
            continue;
        g_string_append(script, statement->data);
        g_string_append(script, script->str[script->len - 1] == '\n' ? "\\.\n" : "\n\\.\n");
    }
    return g_string_free(script, FALSE);
}

gssize sql_file_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_strcasecmp(dot, ".sql") == 0 ? dot - name : -1;
}
