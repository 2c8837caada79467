/* The upgrade of a database of release 1.0.0, which rebuilds the table of figures. */
#include "store/migrate.h"
#include "tests/support/support.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* As any SQLite client sees the file, which pgverdict would upgrade first. */
static const char *ask(const char *path, const char *query)
{
    sqlite3 *handle = NULL;
    sqlite3_stmt *row = NULL;
    g_assert_cmpint(sqlite3_open(path, &handle), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_prepare_v2(handle, query, -1, &row, NULL), ==, SQLITE_OK);
    const char *answer = sqlite3_step(row) == SQLITE_ROW ? db_text(row, 0) : NULL;
    sqlite3_finalize(row);
    sqlite3_close(handle);
    return answer;
}

static const char *figures(const char *path)
{
    return ask(path, "SELECT group_concat(figure) FROM (SELECT json_array(run_id, labels, node, "
                     "metric, value, source, line) AS figure FROM results "
                     "WHERE experiment != 'more' ORDER BY 1)");
}

static const char *copy_release(void)
{
    sh("cp \"$SOURCE/tests/fixtures/1.0.0/pgverdict.db\" .; chmod u+w pgverdict.db");
    g_assert_nonnull(figures("pgverdict.db"));
    return figures("pgverdict.db");
}

static void assert_upgrades(const char *before)
{
    tool("import -e more \"$SOURCE/tests/fuzz/seeds/queries\"");
    assert_equal(ask("pgverdict.db", "SELECT labels FROM results WHERE experiment = 'more'"),
                 "{\"query\":\"q1\"}");
    assert_equal(ask("pgverdict.db", "PRAGMA integrity_check"), "ok");
    assert_equal(figures("pgverdict.db"), before);
    assert_equal(ask("pgverdict.db.v1.backup", "PRAGMA user_version"), "1");
    assert_equal(figures("pgverdict.db.v1.backup"), before);
}

TEST(every_figure_and_a_view_of_the_users_are_kept)
{
    const char *before = copy_release();
    ask("pgverdict.db",
        "CREATE VIEW mine AS SELECT count(*) FROM results WHERE experiment = 'logs'");
    const char *mine = ask("pgverdict.db", "SELECT * FROM mine");
    assert_upgrades(before);
    assert_equal(ask("pgverdict.db", "SELECT * FROM mine"), mine);
}

/* Dies when the old table is gone and the new one not yet in its place. */
static int die_at_rename(void *data G_GNUC_UNUSED, int action, const char *first G_GNUC_UNUSED,
                         const char *second G_GNUC_UNUSED, const char *database G_GNUC_UNUSED,
                         const char *trigger G_GNUC_UNUSED)
{
    if (action == SQLITE_ALTER_TABLE)
        raise(SIGKILL);
    return SQLITE_OK;
}

static void upgrade_and_die(void)
{
    g_autoptr(GPtrArray) scripts = migrate_scripts();
    g_autoptr(GPtrArray) released = g_ptr_array_new();
    g_ptr_array_add(released, scripts->pdata[0]);
    Store *store = store_open_with("pgverdict.db", STORE_UPDATE, released, NULL);
    /* So that the half-done work reaches the file. */
    db_script(store, "PRAGMA cache_size = 1");
    sqlite3_set_authorizer(store->handle, die_at_rename, NULL);
    migrate_run(store, scripts, TRUE, NULL);
    _exit(0);
}

TEST(a_kill_in_the_middle_loses_nothing)
{
    const char *before = copy_release(), *bytes = sh("cksum pgverdict.db");
    pid_t pid = fork();
    g_assert_cmpint(pid, >=, 0);
    if (pid == 0)
        upgrade_and_die();
    int status = 0;
    g_assert_cmpint(waitpid(pid, &status, 0), ==, pid);
    g_assert_true(WIFSIGNALED(status));
    g_assert_cmpstr(sh("cksum pgverdict.db"), !=, bytes);
    assert_equal(figures("pgverdict.db.v1.backup"), before);
    assert_has(tool("list"), "inserts");
    assert_upgrades(before);
}
