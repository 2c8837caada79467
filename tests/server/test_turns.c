/* Variants that are up together, and have the load in turns. */
#include "tests/support/support.h"

TEST(the_turns_of_a_side_are_one_run_on_its_own_clock)
{
    tool("run %s", copy_experiment("turns_parallel"));
    assert_equal(sql("SELECT count(*), count(DISTINCT variant) FROM results WHERE metric = 'tps' "
                     "AND status = 'ok' AND value <= 21"),
                 "6|3");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'whole' AND value >= 3000"), "3");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'latency_p99' AND value >= 50"),
                 "3");
    assert_equal(
        sql("SELECT node, round(max(seconds)) FROM series WHERE metric = 'tps' GROUP BY node"),
        "a|3 b|2");
    assert_has(tool("report -e x"), "took turns");
    const char *query = "SELECT value FROM results WHERE metric = 'tps' ORDER BY 1";
    const char *before = sql(query);
    sh("rm pgverdict.db && pgverdict import pgverdict-runs");
    assert_equal(sql(query), before);
}

TEST(queries_alternate_execution_by_execution)
{
    /* Only patched fails, at the first execution. Sequences keep the times through a rollback. */
    put("q0.sql", "SELECT 1 / $(divisor)");
    put("q1.sql", "SELECT setval('at' || nextval('calls') - 1, "
                  "(extract(epoch FROM clock_timestamp()) * 1e6)::bigint)");
    tool("run %s", copy_experiment("turns_queries"));
    assert_equal(sh("sort -n seen | cut -d'|' -f2 | tr -d '\\n'"), "001122");
}

TEST(a_side_keeps_its_sessions_through_its_turns)
{
    put("x.yaml",
        "variants: {head: {}, patched: {}}\nrounds: 1\nturns: 0.1\nnodes: {db: {}}\n"
        "setup: [{sql: CREATE TABLE seen (pid int)}]\nsteps:\n"
        "  - pgbench: {seconds: 1, clients: 2, script: INSERT INTO seen SELECT pg_backend_pid();}\n"
        "  - {sql: SELECT count(DISTINCT pid) FROM seen, value: sessions}\n");
    tool("run x.yaml");
    assert_equal(sql("SELECT value FROM results WHERE metric = 'sessions'"), "2 2");
}

TEST(a_sleep_does_not_pass_in_the_turn_of_another)
{
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 1\nturns: 0.1\nnodes: {db: {}}\n"
                  "steps: [{pgbench: {seconds: 2, script: SELECT pg_sleep(0.25);}}]\n");
    tool("run x.yaml");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'tps' AND value < 5"), "2");
}

TEST(the_side_that_waits_does_no_work)
{
    tool("run %s", copy_experiment("turns_background"));
    assert_equal(sh("sort -u states"), "T\n");
}

TEST(frozen_servers_do_not_outlive_a_kill)
{
    put("x.yaml",
        "variants: {head: {}, patched: {}}\nrounds: 1\nturns: 1\nnodes: {db: {}}\nsteps:\n"
        "  - command: psql -Atc 'SELECT pid FROM pg_stat_activity' >>pids; head -1 "
        "$PGDATA/postmaster.pid >>pids\n"
        "  - pgbench: {seconds: 1, script: SELECT 1;}\n"
        "  - command: touch started; sleep 200\n");
    sh("pgverdict run x.yaml >/dev/null 2>&1 & until [ -e started ]; do sleep 0.1; done; kill "
       "-KILL $!");
    sh("for try in $(seq 600); do ps -o stat= -p $(paste -sd, pids) | grep -qv Z || exit 0; sleep "
       "0.1; done; exit 1");
}

TEST(a_side_that_fails_leaves_the_other_its_turns)
{
    assert_has(tool_fails(3, "run %s", copy_experiment("turns_failing")), "division by zero");
    assert_equal(sql("SELECT variant, status FROM runs ORDER BY 1"), "head|ok patched|failed");
}

TEST(a_set_up_s_helper_is_new_in_each_run_and_frozen_with_its_side)
{
    put("helper.sh", "echo >>setups\nsleep 600 &\necho $! >pid-$variant\n");
    /* A signal takes a moment to act, so this waits for the one helper to be stopped. */
    put("look.sh", "test $variant = head && other=patched || other=head\n"
                   "until ps -o stat= -p $(cat pid-$other) | grep -q T; do sleep 0.01; done\n"
                   "ps -o stat= -p $(cat pid-$variant) | grep -c '^[RSD]'\n");
    put("q.sql", "SELECT 1;\n");
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\nturns: 1\nnodes: {db: {}}\n"
                  "setup: [{command: sh helper.sh}]\nsteps:\n"
                  "  - {command: sh look.sh, value: awake, timeout: 60}\n"
                  "  - queries: {files: q.sql, warmup: 0, repeat: 1}\n");
    tool("run x.yaml");
    assert_equal(stored("awake"), "1 1 1 1");
    assert_equal(get("setups"), "\n\n\n\n");
}
