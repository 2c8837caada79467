/*
 * A statement is set up by the tests that its own needs, and by the lines before it. It is then
 * timed in another session, so what those lines leave in theirs is made to last.
 */
#include "reports/export/scaffold.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "model/regress.h"

#include <string.h>

/*
 * A test's path is checked against this before it is read, since the facts may be from anyone's
 * database.
 */
#define TEST_FILE "^(\\w[\\w-]*/)+sql/\\w[\\w.-]*\\.sql\\z"
#define TEMPORARY "(?<=\\bcreate|\\breplace)\\s+temp(orary)?\\b|\\s+on\\s+commit\\s+drop\\b"

/* A `queries` step rolls each execution back, and so cannot take all statements. */
#define QUERY "^[(\\s]*(select|with|values|table|insert|update|delete|merge|explain)\\b"

static const char EXPERIMENT[] =
    "# Statements from PostgreSQL's regression tests that execute the patch. Their tables are "
    "tiny,\n"
    "# so give them more rows at the end of setup/STATEMENT.sql before you trust a time.\n"
    "#\n"
    "#   pgverdict run " SCAFFOLD_FILE " --git REPOSITORY --patch PATCH\n"
    "name: scaffold\n"
    "variants: {head: {}, patched: {}}\n"
    "cases:\n"
    "  statement:\n%s"
    "nodes: {db: {settings: {autovacuum: \"off\"}}}\n"
    "setup:\n"
    "  # Tests make errors on purpose, so psql goes on after one. Its messages are kept with the "
    "run.\n"
    "  - command: |\n"
    "      cp -R setup/. \"$scratch\"\n"
    "      cd \"$scratch\"\n"
    "      mkdir results\n"
    "      chmod -R a+rwX ./*\n"
    "      export PG_ABS_SRCDIR=\"$scratch\" PG_ABS_BUILDDIR=\"$scratch\"\n"
    "      export PGOPTIONS=--log_min_messages=fatal\n"
    "      psql -Xq -o /dev/null -f \"$statement.sql\" >\"$out/psql.log\" 2>&1\n"
    "steps:\n%s";

static const char QUERIES_STEP[] = "  - queries: {files: $(statement).sql, repeat: 20}\n";
static const char SQL_STEP[] = "  - sql: {file: $(statement).sql}\n    time: time\n";

static const char SETUP_END[] =
    "\n-- pgverdict: the statement runs in a new session, which needs the settings of this one.\n"
    "RESET SESSION AUTHORIZATION;\n"
    "SELECT format('ALTER DATABASE %I SET %s FROM CURRENT', current_database(), name)\n"
    "FROM pg_settings WHERE source = 'session' AND name NOT LIKE 'transaction%' \\gexec\n"
    "COMMIT;\n"
    "\n-- Add rows here.\n";

typedef struct {
    const char *tree;
    GHashTable *files; /* GBytes, by their interned names in the folder */
} Scaffold;

gboolean scaffold_check_folder(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    if (names ? names->len == 0 : !g_file_test(folder, G_FILE_TEST_EXISTS))
        return TRUE;
    error_input(error, "\"%s\" exists, and is not an empty folder", folder);
    return error_hint(error, "Name a new folder with --scaffold.");
}

/* Takes TEXT over. */
static void add_text(const Scaffold *scaffold, const char *name, char *text)
{
    g_hash_table_insert(scaffold->files, (gpointer)name, g_bytes_new_take(text, strlen(text)));
}

/* Adds the files that TEXT, of the test FILE, names in the folder "data" of its suite. */
static void add_data(const Scaffold *scaffold, const char *file, const char *text)
{
    g_autofree char *suite = text_without(file, "/sql/[^/]*$");
    g_autofree char *folder = g_build_filename(scaffold->tree, suite, "data", NULL);
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    ARRAY_FOREACH(const char, name, names) {
        gsize length = 0;
        char *bytes = strstr(text, text_intern("data/%s", name))
                          ? file_read(text_intern("%s/%s", folder, name), &length, NULL)
                          : NULL;
        if (bytes)
            g_hash_table_insert(scaffold->files, (gpointer)text_intern("setup/data/%s", name),
                                g_bytes_new_take(bytes, length));
    }
}

/* The lines of the test FILE that come before LINE, or all of them for 0. */
static char *read_test(const Scaffold *scaffold, const char *file, int line, GError **error)
{
    if (!text_says(file, TEST_FILE)) {
        error_input(error, "\"%s\" is no regression test", text_excerpt(file).text);
        return NULL;
    }
    g_autofree char *text = file_read(text_intern("%s/%s", scaffold->tree, file), NULL, error);
    if (!text) {
        error_hint(error, "The build has left the cache. Review the patch again.");
        return NULL;
    }
    const char *end = line ? text : NULL;
    for (int i = 1; end && i < line; i++)
        end = text_after_first(end, "\n");
    char *head = g_utf8_make_valid(text, end ? end - text : -1);
    add_data(scaffold, file, head);
    return head;
}

static const char *test_name(const char *file)
{
    g_autofree char *name = text_without(file, "^.*/|\\.sql$");
    return text_intern_string(name);
}

static gboolean add_case(const Scaffold *scaffold, const RegressStatement *statement,
                         const char *name, GError **error)
{
    g_autofree char *head = read_test(scaffold, statement->file, statement->line, error);
    if (!head)
        return FALSE;
    g_autoptr(GString) setup = g_string_new(NULL);
    g_string_printf(setup, "-- What comes before %s, with temporary objects made to last.\n",
                    regress_place(statement));
    g_autoptr(GPtrArray) needs = text_split(statement->needs, "\n");
    ARRAY_FOREACH(const char, need, needs) {
        char *text = read_test(scaffold, need, 0, error);
        if (!text)
            return FALSE;
        add_text(scaffold, text_intern("setup/%s.sql", test_name(need)), text);
        g_string_append_printf(setup, "\\ir %s.sql\n\\connect\n", test_name(need));
    }
    g_autofree char *lasting = text_without(head, TEMPORARY);
    add_text(scaffold, text_intern("setup/%s.sql", name),
             g_strconcat(setup->str, "\n", lasting, SETUP_END, NULL));
    g_autofree char *sql = text_without(statement->sql, TEMPORARY);
    add_text(scaffold, text_intern("%s.sql", name),
             g_strdup_printf("-- From %s.\n%s\n", regress_place(statement), sql));
    return TRUE;
}

static gboolean write_files(const Scaffold *scaffold, const char *folder, GError **error)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, scaffold->files);
    for (gpointer name, bytes; g_hash_table_iter_next(&iterator, &name, &bytes);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!file_make_folder(parent, error) || !file_write(path, g_bytes_get_data(bytes, NULL),
                                                            (gssize)g_bytes_get_size(bytes), error))
            return FALSE;
    }
    return TRUE;
}

gboolean scaffold_write(const Labels *facts, const char *folder, guint *cases, GError **error)
{
    *cases = 0;
    g_autoptr(RegressResult) result = regress_result_read(facts, FACT_REGRESS_REACH);
    if (!result || !result->tree)
        return TRUE;
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    Scaffold scaffold = {result->tree, files};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);
    gboolean are_queries = TRUE;
    ARRAY_FOREACH(const RegressStatement, statement, result->statements) {
        const char *name = text_intern("%s-%d", test_name(statement->file), statement->line);
        if (!statement->stands_alone || !statement->sql || g_ptr_array_find(names, name, NULL))
            continue;
        if (!add_case(&scaffold, statement, name, error))
            return FALSE;
        g_ptr_array_add(names, (gpointer)name);
        g_string_append_printf(list, "    - %s\n", name);
        are_queries &= text_says(statement->sql, QUERY);
    }
    if (names->len == 0)
        return TRUE;
    add_text(&scaffold, SCAFFOLD_FILE,
             g_strdup_printf(EXPERIMENT, list->str, are_queries ? QUERIES_STEP : SQL_STEP));
    *cases = names->len;
    return scaffold_check_folder(folder, error) && write_files(&scaffold, folder, error);
}
