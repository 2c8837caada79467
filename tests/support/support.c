#include "tests/support/support.h"

#include "base/file.h"
#include "base/number.h"
#include "stats/sample.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *file, *name;
    void (*test)(void);
} Registered;

static Registered registered[256];
static size_t registered_count;

void support_register(const char *file, const char *name, void (*test)(void))
{
    g_assert(registered_count < G_N_ELEMENTS(registered));
    registered[registered_count++] = (Registered){file, name, test};
}

static void run_in_scratch_folder(gconstpointer data)
{
    g_autofree char *folder = g_dir_make_tmp("pgverdict-test-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_assert_cmpint(g_chmod(folder, 0755), ==, 0); /* servers run unprivileged */
    g_assert_cmpint(chdir(folder), ==, 0);
    g_autofree char *cache = g_build_filename(folder, ".cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_setenv("PGVERDICT_BUILD_CACHE", "builds", TRUE);
    ((const Registered *)data)->test();
    g_assert_cmpint(chdir("/"), ==, 0);
    file_remove_tree(folder);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    stats_init();
    json_init();
    const char *program = g_getenv("PGVERDICT"), *source = g_getenv("PGVERDICT_SOURCE");
    g_autofree char *absolute =
        g_canonicalize_filename(program ? program : "build/pgverdict", NULL);
    g_autofree char *bin = g_path_get_dirname(absolute);
    g_autofree char *top = g_canonicalize_filename(source ? source : ".", NULL);
    g_setenv("PATH", text_intern("%s:%s", bin, g_getenv("PATH")), TRUE);
    g_setenv("SOURCE", top, TRUE);
    g_unsetenv("PGVERDICT_DB");
    for (size_t i = 0; i < registered_count; i++) {
        const char *file = text_after_first(registered[i].file, "test_");
        g_test_add_data_func(
            text_intern("/%.*s/%s", (int)strcspn(file, "."), file, registered[i].name),
            &registered[i], run_in_scratch_folder);
    }
    return g_test_run();
}

static char *squeezed(const char *text)
{
    GString *out = g_string_new(NULL);
    for (; *text; text++)
        if (!g_ascii_isspace(text[0]) || !g_ascii_isspace(text[1]))
            g_string_append_c(out, g_ascii_isspace(*text) ? ' ' : *text);
    return g_string_free(out, FALSE);
}

void support_assert_has(const char *text, const char *part, gboolean wanted, const char *where)
{
    g_autofree char *whole = squeezed(text), *piece = squeezed(part);
    if ((strstr(whole, piece) != NULL) != wanted)
        g_error("%s: %s \"%s\" in:\n%s", where, wanted ? "no" : "unwanted", part, text);
}

void assert_golden(const char *name, const char *text)
{
    const char *path = text_intern("%s/tests/golden/%s", g_getenv("SOURCE"), name);
    put(g_getenv("UPDATE_GOLDEN") ? path : "found", text);
    if (!text_equal(get(path), text))
        g_error("%s differs:\n%s", name, shell("diff '%s' found", path).out);
}

void put(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_true(file_make_folder(folder, NULL) && file_write(path, text, -1, NULL));
}

const char *get(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = file_read(path, NULL, &error);
    g_assert_no_error(error);
    return text_intern_string(text);
}

const char *support_copy_experiment(const char *caller, const char *name)
{
    sh("cp \"$SOURCE/$(dirname %s)/experiments/%s\".* .", caller, name);
    return text_intern("%s.yaml", name);
}

Outcome shell(const char *format, ...)
{
    g_autofree char *command = TEXT_FORMAT_ARGUMENTS(format);
    g_autofree char *out = NULL, *err = NULL;
    int status = 0;
    /* With descriptors left open, GLib need not fork, which is slow under a sanitizer. */
    g_assert_true(g_spawn_sync(NULL, (char **)WORDS("/bin/sh", "-c", command), NULL,
                               G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, &out, &err, &status,
                               NULL));
    if (strstr(err, "Sanitizer") || strstr(err, "runtime error:") || strstr(err, "CRITICAL"))
        g_error("%s:\n%s", command, err);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     text_intern_string(out), text_intern_string(err)};
}

static Outcome expect(int status, const char *program, const char *arguments)
{
    Outcome outcome = shell("%s%s", program, arguments);
    if (outcome.status != status)
        g_error("%s%s ended with %d, not %d:\n%s%s", program, arguments, outcome.status, status,
                outcome.out, outcome.err);
    return outcome;
}

const char *sh(const char *format, ...)
{
    g_autofree char *command = TEXT_FORMAT_ARGUMENTS(format);
    return expect(0, "set -e; ", command).out;
}

const char *tool(const char *format, ...)
{
    g_autofree char *arguments = TEXT_FORMAT_ARGUMENTS(format);
    return expect(0, "pgverdict ", arguments).out;
}

const char *tool_fails(int status, const char *format, ...)
{
    g_autofree char *arguments = TEXT_FORMAT_ARGUMENTS(format);
    return expect(status, "pgverdict ", arguments).err;
}

const char *sql(const char *query)
{
    sqlite3 *db;
    sqlite3_stmt *row;
    g_assert_cmpint(sqlite3_open("pgverdict.db", &db), ==, SQLITE_OK);
    sqlite3_busy_timeout(db, 60000);
    if (sqlite3_prepare_v2(db, query, -1, &row, NULL) != SQLITE_OK)
        g_error("%s: %s", query, sqlite3_errmsg(db));
    g_autoptr(GString) out = g_string_new(NULL);
    for (int rows = 0; sqlite3_step(row) == SQLITE_ROW; rows++)
        for (int i = 0; i < sqlite3_column_count(row); i++) {
            g_string_append(out, i ? "|" : rows ? " " : "");
            if (sqlite3_column_type(row, i) == SQLITE_FLOAT)
                g_string_append_printf(out, "%.12g", sqlite3_column_double(row, i));
            else if (sqlite3_column_type(row, i) != SQLITE_NULL)
                g_string_append(out, (const char *)sqlite3_column_text(row, i));
        }
    g_assert_cmpint(sqlite3_finalize(row), ==, SQLITE_OK);
    sqlite3_close(db);
    return text_intern_string(out->str);
}

static void append_at(GString *out, const json_t *value, char **steps)
{
    if (!value)
        g_error("the JSON has nothing before \"%s\"", *steps ? *steps : "the end of the path");
    if (*steps && text_equal(*steps, "*")) {
        for (size_t i = 0; i < json_array_size(value); i++)
            append_at(out, json_array_get(value, i), steps + 1);
    } else if (*steps) {
        append_at(out,
                  json_is_array(value) ? json_array_get(value, strtoul(*steps, NULL, 10))
                                       : json_object_get(value, *steps),
                  steps + 1);
    } else {
        g_autofree char *text =
            json_is_string(value)
                ? g_strdup(json_string_value(value))
                : json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
        g_string_append_printf(out, "%s%s", out->len ? " " : "", text);
    }
}

const char *json_at(const char *text, const char *path)
{
    g_autoptr(json_t) value = json_loads(text, 0, NULL);
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    g_autoptr(GString) out = g_string_new(NULL);
    append_at(out, value, steps);
    return text_intern_string(out->str);
}

double json_number_at(const char *text, const char *path)
{
    double number = 0;
    g_assert_true(number_parse(json_at(text, path), &number));
    return number;
}

const char *import_text(const char *text, const char *options)
{
    put("input.txt", text);
    g_remove("pgverdict.db");
    return tool_fails(0, "import -e x input.txt %s", options);
}

const char *stored(const char *metric)
{
    return sql(text_intern("SELECT value FROM results WHERE status = 'ok' AND metric = '%s' "
                           "ORDER BY source, line, variant, node",
                           metric));
}

const char *pgbench_summary(const char *script, int clients, double tps)
{
    return text_intern(
        "pgbench (18.6)\ntransaction type: %s\nscaling factor: 10\nquery mode: simple\n"
        "number of clients: %d\nnumber of threads: 1\nmaximum number of tries: 1\n"
        "duration: 10 s\nnumber of transactions actually processed: %.0f\n"
        "number of failed transactions: 0 (0.000%%)\nlatency average = %.3f ms\n"
        "initial connection time = 4.250 ms\n"
        "tps = %.6f (without initial connection time)\n",
        script, clients, 10 * tps, 1000 * clients / tps, tps);
}
