/* A server's life: restarts, the folders of commands, and the experiments that use them. */
#include "tests/support/servers.h"
#include "tests/support/support.h"

#define SMALL "--rounds 1 --set shared_buffers=32MB"

static void assert_carries_on(const char *mode, const char *recoveries)
{
    tool("run %s --set mode=%s --wait-events", copy_experiment("restarted"), mode);
    assert_equal(stored("starts"), "2");
    assert_equal(stored("recoveries"), recoveries);
    assert_equal(sql("SELECT metric FROM results WHERE value > 0 AND metric IN ('downtime', "
                     "'server_cpu_time', 'wal_bytes') ORDER BY 1"),
                 "downtime server_cpu_time wal_bytes");
    if (installed_version() < 15)
        return;
    assert_equal(stored("dead_tuples"), "500");
    assert_equal(sql("SELECT value > 1e6 FROM results WHERE metric = 'temp_bytes'"), "1");
}

TEST(the_log_settings_and_counters_outlast_a_restart)
{
    assert_carries_on("fast", "0");
}

TEST(the_log_settings_and_counters_outlast_a_crash)
{
    assert_carries_on("immediate", "2");
}

TEST(replication_outlasts_a_restart)
{
    tool("run %s", copy_experiment("restarted_replicas"));
    assert_equal(stored("rows"), "3 3");
    assert_lacks(notes(), "stopped streaming");
}

TEST(replication_outlasts_a_crash)
{
    tool("run %s --set mode=immediate", copy_experiment("restarted_replicas"));
    assert_equal(stored("rows"), "3 3");
}

TEST(an_apply_error_after_a_restart_is_seen)
{
    if (!has_version(15))
        return;
    assert_has(tool_fails(3, "run %s --set mode=immediate --set 'on_sub=INSERT INTO t VALUES (3)'",
                          copy_experiment("restarted_replicas")),
               "subscription \"s\" on node \"sub\" has failed");
}

TEST(a_lost_standby_after_a_restart_is_seen)
{
    assert_has(tool_fails(3, "run %s --set 'on_pub=SELECT mishap()'",
                          copy_experiment("restarted_replicas")),
               "standby \"standby\" stopped streaming");
}

TEST(a_restart_does_not_hide_a_crash)
{
    assert_has(tool_fails(3, "run %s", copy_experiment("restart_after_crash")),
               "crashed and restarted");
}

TEST(a_cold_restart_drops_the_nodes_files_and_no_others)
{
    if (!has_version(13))
        return;
    if (shell("command -v fincore").status != 0) {
        g_test_skip("needs fincore");
        return;
    }
    /* The test's own folder may be in memory. */
    tool("run %s --work-dir /var/tmp", copy_experiment("cold"));
    if (strstr(notes(), "was not cold")) {
        g_test_skip("needs a disk");
        return;
    }
    assert_equal(stored("cold_files"), "3");
    assert_equal(sql("SELECT value > 0 FROM results WHERE metric = 'other_bytes'"), "1");
}

TEST(restarts_that_cannot_work_are_refused)
{
    static const char *const cases[][2] = {
        {"{restart: smart, node: a}", "restart takes fast, immediate or cold"},
        {"{restart: [fast], node: a}", "restart takes fast, immediate or cold"},
        {"{restart: fast}", "the step must say on which node"},
        {"{restart: fast, node: c}", "node \"c\" is already running"},
        {"{parallel: [{restart: fast}, {group: [{sql: SELECT}]}], node: a}", "runs on that node"},
        {"{parallel: [{restart: fast, node: a}, {wait: ready}]}", "asks every node"},
        {"{parallel: [{restart: fast, node: [a, b]}]}", "one at a time"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put("x.yaml", text_intern("name: x\nnodes: {a: {}, b: {}, c: {conninfo: host=/nowhere}}\n"
                                  "setup: [%s]\nsteps: [{command: echo}]\n",
                                  cases[i][0]));
        const char *messages = tool_fails(2, "run x.yaml --dry-run");
        assert_has(messages, "x.yaml:3");
        assert_has(messages, cases[i][1]);
    }
}

TEST(commands_get_their_folders)
{
    sh("PGDATA=/nowhere pgverdict run %s", copy_experiment("command_folders"));
    assert_equal(stored("answer"), "42 42");
    assert_equal(sh("find pgverdict-runs -name '*out' -type d | wc -l | tr -d ' '"), "2\n");
    sh("find pgverdict-runs -name where | xargs cat >all && test -s all && ! xargs ls -d <all | "
       "grep .");
    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    assert_equal(sql("SELECT count(DISTINCT run_id), sum(metric = 'tps') FROM results"), "2|0");
    sh("rm pgverdict.db; tar cf runs.tar pgverdict-runs; pgverdict import runs.tar");
    assert_equal(sql("SELECT count(DISTINCT run_id), sum(metric = 'tps') FROM results"), "2|0");
}

TEST(the_users_names_win)
{
    put("x.yaml", "name: x\nrounds: 1\nvars: {out: 1, PGDATA: 2}\nnodes: {db: {}}\n"
                  "steps: [{command: echo $out$PGDATA$scratch, value: v}]\n");
    sh("scratch=3 pgverdict run x.yaml");
    assert_equal(stored("v"), "123");
}

TEST(work_goes_to_memory_or_to_temporary_files)
{
    tool("run %s", copy_experiment("hungry"));
    if (installed_version() >= 15)
        assert_equal(sql("SELECT variant FROM results WHERE metric = 'temp_bytes' AND value > 0"),
                     "small");
    if (g_file_test("/proc/thread-self/children", G_FILE_TEST_EXISTS))
        assert_equal(sql("SELECT sum(iif(variant = 'large', value, -value)) > 2e7 FROM results "
                         "WHERE metric = 'peak_memory'"),
                     "1");
}

static const char *runs_with(const char *first, const char *second)
{
    return sql(text_intern("SELECT count(*) FROM results WHERE status = 'ok' AND metric IN ('%s', "
                           "'%s') GROUP BY metric",
                           first, second));
}

TEST(recovery)
{
    tool("run recovery " SMALL " --set scale=1");
    assert_equal(runs_with("recovery", "redo"), "2 2");
}

TEST(dump_restore)
{
    tool("run dump-restore " SMALL " --set scale=1 --set jobs=2");
    assert_equal(runs_with("dump", "restore"), "2 2");
}

TEST(bulk_load)
{
    tool("run bulk-load " SMALL " --set rows=1000");
    assert_equal(runs_with("load", "index"), "2 2");
}

TEST(a_subscriber_loses_no_row_to_the_reading_before_its_crash)
{
    tool("run %s", copy_experiment("crashed_subscriber"));
    assert_equal(stored("rows"), "20");
}

TEST(recovery_is_awaited_without_hot_standby)
{
    put("x.yaml", "nodes: {db: {settings: {hot_standby: off}}}\nsteps:\n"
                  "- sql: CREATE TABLE t AS SELECT generate_series(1, 300000)\n"
                  "- restart: immediate\n- {sql: SELECT count(*) FROM t, value: rows}\n");
    tool("run x.yaml --rounds 1");
    assert_equal(stored("rows"), "300000");
}
