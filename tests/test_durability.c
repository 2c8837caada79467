#include "base/file.h"
#include "base/process.h"
#include "store/migrate.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>
#include <pwd.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROWS = 5000, KILLS = 8 };

static void write_table(void)
{
    sh("awk 'BEGIN { print \"n,variant,metric,value\"; for (i = 0; i < %d; i++) print i %% 50 "
       "\",head,tps,\" i + 1 }' >big.csv",
       ROWS);
}

static int count(const char *experiment)
{
    return (int)g_ascii_strtoll(
        sql(text_intern("SELECT count(*) FROM results WHERE experiment = '%s'", experiment)), NULL,
        10);
}

static void kill_within(pid_t pid, GRand *random, gint64 microseconds)
{
    /* A failed fork gives -1, which kill() takes for every process that we may signal. */
    g_assert_cmpint(pid, >, 0);
    g_usleep((gulong)g_rand_double_range(random, 0, (double)microseconds));
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
}

static gint64 time_of(const char *arguments)
{
    gint64 start = g_get_monotonic_time();
    tool("%s", arguments);
    return g_get_monotonic_time() - start;
}

static pid_t start(const char *arguments)
{
    return process_start(
        &(ProcessSpec){WORDS("/bin/sh", "-c", text_intern("exec pgverdict %s", arguments))}, NULL);
}

/* SQLite fills in the start of its journal just before it first changes the database itself. */
static gboolean has_hot_journal(void)
{
    g_autofree char *journal = file_read("pgverdict.db-journal", NULL, NULL);
    return journal && g_str_has_prefix(journal, "\xd9\xd5\x05\xf9");
}

static gboolean has_grown(void)
{
    GStatBuf before, now;
    return g_stat("before.db", &before) == 0 && g_stat("pgverdict.db", &now) == 0 &&
           now.st_size > before.st_size;
}

/* Kills PID as soon as it has written to the database. Returns FALSE if it managed to commit all
 * the same. */
static gboolean kill_in_transaction(pid_t pid)
{
    g_assert_cmpint(pid, >, 0);
    while (!has_grown())
        if (waitpid(pid, NULL, WNOHANG) == pid)
            return FALSE;
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    return has_hot_journal();
}

TEST(an_import_killed_inside_its_transaction_is_rolled_back)
{
    write_table();
    tool("import -e first big.csv --db before.db");
    for (int tries = 1;; tries++) {
        g_assert_cmpint(tries, <=, 100);
        sh("cp before.db pgverdict.db");
        if (kill_in_transaction(start("import -e killed big.csv")))
            break;
    }
    assert_lacks(tool("list"), "killed");
    g_assert_false(has_hot_journal());
    sh("cmp before.db pgverdict.db");
}

TEST(a_killed_import_is_all_or_nothing)
{
    write_table();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    gint64 usual = time_of("import -e first big.csv");
    for (int i = 0; i < KILLS; i++) {
        kill_within(start(text_intern("import -e k%d big.csv", i)), random, usual);
        tool("list");
        g_assert_cmpint(count(text_intern("k%d", i)) % ROWS, ==, 0);
    }
    g_assert_cmpint(count("first"), ==, ROWS);
    assert_equal(sql("PRAGMA integrity_check"), "ok");
}

static void write_experiment(const char *command)
{
    put("x.yaml", text_intern("variants: {head: {}, patched: {}}\nrounds: 20\n"
                              "steps:\n  - value: score\n    command: %s; echo $round\n",
                              command));
}

TEST(a_killed_run_resumes_with_nothing_lost_or_doubled)
{
    write_experiment("true");
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    gint64 usual = time_of("run x.yaml --db other.db");
    tool("run x.yaml --rounds 1");
    for (int i = 0; i < KILLS; i++)
        kill_within(start("run x.yaml --resume --rounds 20"), random, usual / 4);
    tool("run x.yaml --resume --rounds 20");
    const char *query = "SELECT count(*), count(DISTINCT variant || round) FROM results WHERE "
                        "metric = 'score' AND status = 'ok' AND value = round";
    assert_equal(sql(query), "40|40");
    sh("rm pgverdict.db && pgverdict import pgverdict-runs");
    assert_equal(sql(query), "40|40");
}

TEST(a_run_killed_just_after_its_manifest_is_not_doubled)
{
    write_experiment("true");
    tool("run x.yaml --rounds 1");
    sh("for run in pgverdict-runs/*/*/0002-*; do mv $run $run.unfinished; done; rm pgverdict.db");
    tool("import pgverdict-runs");
    assert_equal(sql("SELECT count(*) FROM runs"), "1");
}

TEST(a_reader_sees_each_run_as_it_ends)
{
    write_experiment("pgverdict sql 'SELECT count(*) FROM runs' --format csv | tail -n 1 >>seen");
    tool("run x.yaml --rounds 2");
    assert_equal(get("seen"), "0\n1\n2\n3\n");
}

TEST(eight_writers_all_land_in_a_new_database)
{
    write_table();
    pid_t writers[8];
    for (int i = 0; i < 8; i++)
        writers[i] = start(text_intern("import -e w%d big.csv", i));
    for (int i = 0, status; i < 8; i++) {
        waitpid(writers[i], &status, 0);
        g_assert_cmpint(status, ==, 0);
    }
    assert_equal(sql("SELECT count(*) FROM results"), text_intern("%d", 8 * ROWS));
}

/* A limit on the size of files stands in for it, since only root could mount a small disk. */
TEST(a_full_disk_loses_nothing)
{
    write_table();
    import_text("variant,tps\nhead,1\nnew,2\n", "");
    const char *before = sh("cksum pgverdict.db");
    Outcome outcome = shell("ulimit -f 600; pgverdict import -e big big.csv");
    g_assert_cmpint(outcome.status, ==, 3);
    assert_has(outcome.err, "pgverdict.db");
    tool("list");
    assert_equal(sh("cksum pgverdict.db"), before);

    const char *earlier = tool("export -e x --format json");
    put("out.csv", earlier);
    g_assert_cmpint(shell("ulimit -f 0; pgverdict export -e x -o out.csv").status, ==, 3);
    assert_equal(get("out.csv"), earlier);
    g_assert_cmpint(shell("ulimit -f 0; pgverdict export -e x >piped.csv").status, ==, 3);
}

TEST(a_run_that_the_database_cannot_take_is_kept_for_later)
{
    write_experiment("test $round = 1 || test -e mended || mkdir -p pgverdict.db-journal");
    assert_has(tool_fails(3, "run x.yaml --rounds 2"), "--resume will store it");
    sh("rmdir pgverdict.db-journal; touch mended");
    assert_has(sh("pgverdict run x.yaml --resume 2>&1"), "[1/1]");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "4");
}

/* Root may write anywhere, so it runs a copy of the program as nobody. */
static const char *unprivileged(const char *arguments)
{
    const struct passwd *nobody = getpwnam("nobody");
    ProcessUser user = {nobody->pw_uid, nobody->pw_gid};
    const char *command = text_intern("./pgverdict %s 2>&1; echo status $?", arguments);
    g_autofree char *output = process_capture(
        &(ProcessSpec){WORDS("/bin/sh", "-c", command), .user = geteuid() ? NULL : &user}, NULL,
        NULL);
    return text_intern_string(output);
}

TEST(a_read_only_folder_can_be_read_and_refuses_writes)
{
    import_text("variant,tps\nhead,1\nnew,2\n", "");
    write_experiment("true");
    sh("cp \"$(command -v pgverdict)\" . && mkdir kept && mv pgverdict.db kept && chmod a+r * && "
       "chmod 666 kept/* && chmod 555 kept");
    assert_has(unprivileged("compare -e x --db kept/pgverdict.db"), "status 0");
    assert_has(unprivileged("import -e y input.txt --db kept/pgverdict.db"),
               "folder is read-only, and a write needs a journal there. status 3");
    assert_has(unprivileged("import -e y input.txt --db kept/new.db"), "status 3");
    assert_has(unprivileged("run x.yaml --db kept/pgverdict.db"), "Permission denied status 3");
    sh("chmod 755 kept");
}

TEST(a_damaged_database_gets_a_message_and_no_write)
{
    write_table();
    tool("import -e x big.csv --db whole.db");
    put("small.csv", "variant,tps\nhead,1\n");
    const char *const *damages = WORDS("head -c 200000 whole.db >pgverdict.db",
                                       "cp whole.db pgverdict.db; dd if=big.csv of=pgverdict.db "
                                       "bs=4096 seek=100 count=4 conv=notrunc");
    for (; *damages; damages++) {
        const char *before = sh("%s; cksum pgverdict.db", *damages);
        assert_has(tool_fails(2, "import -e y small.csv"), "\"pgverdict.db\" is damaged");
        assert_has(tool_fails(2, "import --db new.db pgverdict.db"), "is damaged");
        assert_has(tool_fails(2, "remove -e x --yes"), "is damaged");
        assert_equal(sh("cksum pgverdict.db"), before);
    }
}

/* Opens the database as a later pgverdict would, whose migration rebuilds a table that others refer
 * to. */
static gboolean open_as_later(StoreAccess access, const char *more)
{
    g_autoptr(GPtrArray) scripts = migrate_scripts();
    g_ptr_array_add(scripts,
                    (gpointer)text_intern(
                        "CREATE TABLE kept AS SELECT * FROM experiment; DROP TABLE experiment;"
                        "CREATE TABLE experiment (id INTEGER PRIMARY KEY, name TEXT UNIQUE);"
                        "INSERT INTO experiment SELECT id, name FROM kept; UPDATE figure SET value "
                        "= value + 0.5; %s",
                        more));
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open_with("pgverdict.db", access, scripts, &error);
    return store != NULL;
}

static const char *migrated_figures(void)
{
    return sql("SELECT count(*), sum(value != round(value)) FROM results");
}

TEST(a_migration_keeps_a_backup_and_only_a_writer_does_it)
{
    write_table();
    tool("import -e x big.csv");
    const char *before = sh("cksum pgverdict.db"), *figures = tool("export -e x");
    g_assert_true(open_as_later(STORE_READ, ""));
    assert_equal(sh("cksum pgverdict.db*"), before);
    g_assert_false(open_as_later(STORE_UPDATE, "SELECT nonsense"));
    g_assert_false(open_as_later(STORE_UPDATE, "DELETE FROM experiment"));
    assert_equal(migrated_figures(), text_intern("%d|0", ROWS));
    g_assert_true(open_as_later(STORE_UPDATE, ""));
    assert_equal(migrated_figures(), text_intern("%d|%d", ROWS, ROWS));
    assert_equal(tool("export -e x --db pgverdict.db.v*.backup"), figures);
}

static int add_row(void *sum, int count, char **values, char **names G_GNUC_UNUSED)
{
    for (int i = 0; i < count; i++)
        g_checksum_update(sum, (const guchar *)(values[i] ? values[i] : "NULL"), -1);
    return SQLITE_OK;
}

static int add_query(void *queries, int count G_GNUC_UNUSED, char **values,
                     char **names G_GNUC_UNUSED)
{
    g_string_append_printf(queries, "SELECT * FROM \"%s\";", values[0]);
    return SQLITE_OK;
}

/* A checksum of the format, the schema and every row, as any client of SQLite finds them. */
static const char *contents(const char *path)
{
    g_autoptr(GString) queries = g_string_new("PRAGMA user_version; PRAGMA integrity_check;"
                                              "SELECT sql FROM sqlite_schema ORDER BY name;");
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    sqlite3 *db = NULL;
    g_assert_cmpint(sqlite3_open_v2(path, &db, SQLITE_OPEN_READONLY, NULL), ==, SQLITE_OK);
    const char *tables = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name";
    g_assert_cmpint(sqlite3_exec(db, tables, add_query, queries, NULL), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(db, queries->str, add_row, sum, NULL), ==, SQLITE_OK);
    sqlite3_close(db);
    return text_intern_string(g_checksum_get_string(sum));
}

static int statements_to_live;

static int count_down(unsigned event G_GNUC_UNUSED, void *data G_GNUC_UNUSED,
                      void *statement G_GNUC_UNUSED, void *text G_GNUC_UNUSED)
{
    if (statements_to_live-- == 0)
        raise(SIGKILL);
    return 0;
}

/* With so small a cache, half-done work reaches the file, as it does in a large database. */
static int doom_connection(sqlite3 *db, char **message G_GNUC_UNUSED,
                           const sqlite3_api_routines *routines G_GNUC_UNUSED)
{
    sqlite3_exec(db, "PRAGMA cache_size = 1", NULL, NULL, NULL);
    return sqlite3_trace_v2(db, SQLITE_TRACE_STMT, count_down, NULL);
}

static void open_and_close(StoreAccess access)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open("pgverdict.db", access, &error);
    g_assert_no_error(error);
    g_assert_nonnull(store);
}

/* Returns FALSE if the upgrade needs no more than so many STATEMENTS. */
static gboolean kill_upgrade_after(int statements)
{
    pid_t pid = fork();
    g_assert_cmpint(pid, >=, 0);
    if (pid == 0) {
        statements_to_live = statements;
        sqlite3_auto_extension((void (*)(void))doom_connection);
        open_and_close(STORE_UPDATE);
        _exit(0);
    }
    int status = 0;
    g_assert_cmpint(waitpid(pid, &status, 0), ==, pid);
    g_assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return status != 0;
}

/* test_compatibility.c shows that an upgrade which is left alone loses nothing. */
static void kill_upgrade_everywhere(const char *release, int format)
{
    const char *backup = text_intern("pgverdict.db.v%d.backup", format);
    const char *restore = text_intern(
        "rm -f pgverdict.db*; cat \"$SOURCE/tests/fixtures/%s/pgverdict.db\" >pgverdict.db",
        release);
    sh("%s", restore);
    const char *before = contents("pgverdict.db");
    open_and_close(STORE_UPDATE);
    const char *after = contents("pgverdict.db");
    g_assert_cmpstr(before, !=, after);

    int half_written = 0;
    for (int statements = 0; sh("%s", restore), kill_upgrade_after(statements); statements++) {
        gboolean is_half_written = has_hot_journal();
        half_written += is_half_written;
        open_and_close(STORE_READ);
        const char *left = contents("pgverdict.db");
        g_assert_true(left == before || (left == after && !is_half_written));
        open_and_close(STORE_UPDATE);
        assert_equal(contents("pgverdict.db"), after);
        assert_equal(contents(backup), before);
    }
    g_test_message("%d kills left the file half written", half_written);
    g_assert_cmpint(half_written, >, 10);
}

TEST(an_upgrade_from_1_0_0_can_be_killed_at_any_statement)
{
    kill_upgrade_everywhere("1.0.0", 1);
}

TEST(an_upgrade_from_1_1_0_can_be_killed_at_any_statement)
{
    kill_upgrade_everywhere("1.1.0", 2);
}
