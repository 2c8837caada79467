#include "tests/support/servers.h"
#include "tests/support/support.h"

#define ONE_NODE "name: x\nnodes: {db: {}}\nrounds: 1\n"
#define PAIR_SETUP                                                                                 \
    "name: x\nrounds: 1\nnodes: {pub: {settings: {wal_level: logical, synchronous_commit: off}}, " \
    "sub: {}}\n"                                                                                   \
    "setup:\n- {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}\n"                     \
    "- {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}\n"
#define SUBSCRIBE(publication)                                                                     \
    "- {sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION " publication          \
    ", node: sub}\n"

static const char *failure_of(const char *experiment)
{
    put("x.yaml", experiment);
    const char *messages = tool_fails(3, "run x.yaml");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok' AND revision = (SELECT "
                     "max(revision) FROM runs)"),
                 "0");
    return messages;
}

TEST(every_run_starts_from_the_same_state)
{
    put("x.yaml",
        "name: x\nrounds: 2\nnodes: {db: {}}\nvariants: {head: {}, big: {settings: {work_mem: "
        "7MB}}}\n"
        "setup: [{sql: CREATE TABLE t AS SELECT random() AS r}]\n"
        "steps:\n- sql: INSERT INTO t VALUES (0)\n- {sql: SELECT count(*) FROM t, value: rows}\n"
        "- {sql: SELECT max(r) FROM t, value: drawn}\n"
        "- {sql: SELECT setting FROM pg_settings WHERE name = 'work_mem', value: memory}\n");
    sh("PGOPTIONS='-c work_mem=1MB' PGPORT=1 pgverdict run x.yaml");
    assert_equal(stored("rows"), "2 2 2 2");
    assert_equal(sql("SELECT count(DISTINCT value) FROM results WHERE metric = 'drawn'"), "2");
    assert_equal(
        sql("SELECT DISTINCT variant, value FROM results WHERE metric = 'memory' ORDER BY 2"),
        "head|4096 big|7168");
    assert_equal(sh("find . -name PG_VERSION"), "");
    assert_has(sh("cat pgverdict-runs/x/*/*big*/pgverdict-run.json"), "\"work_mem\": \"7MB\"");

    /* A run folder imported elsewhere gives the same figures. */
    const char *figures = "SELECT run_id, metric, value, machine FROM results ORDER BY 1, 2",
               *fresh = sql(figures);
    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    assert_equal(sql(figures), fresh);
}

TEST(a_script_gets_the_scale_of_its_tables)
{
    put("x.yaml", ONE_NODE
        "setup: [{init: {scale: 2, tables: mine_*}}]\nsteps:\n"
        "- pgbench: {transactions: 1, script: 'CREATE TABLE seen AS SELECT :scale AS s;'}\n"
        "- pgbench: {transactions: 5, builtin: tpcb-like, tables: mine_*}\n  name: second\n"
        "- check: SELECT s = 2 AND (SELECT count(*) FROM mine_history) = 5 FROM seen\n");
    tool("run x.yaml");
    assert_equal(stored("second_processed"), "5");
}

TEST(caught_up_means_applied)
{
    put("x.yaml",
        PAIR_SETUP SUBSCRIBE(
            "p") "steps:\n- {sql: 'INSERT INTO t SELECT generate_series(1, 50000)', node: pub}\n"
                 "- {wait: caught_up, time: catchup}\n"
                 "- {sql: SELECT count(*) FROM t, node: sub, value: rows}\n");
    tool("run x.yaml");
    assert_equal(stored("rows"), "50000");
}

TEST(a_stuck_subscription_fails_the_run)
{
    if (!has_version(15))
        return;
    assert_has(failure_of(PAIR_SETUP SUBSCRIBE(
                   "p") "steps:\n- {sql: INSERT INTO t VALUES (1), node: [sub, pub]}\n"
                        "- {wait: caught_up, time: catchup}\n"),
               "t_pkey");
}

TEST(a_missing_or_disabled_subscription_fails_the_run)
{
    assert_has(failure_of(PAIR_SETUP SUBSCRIBE(
                   "p") "steps:\n- {sql: DROP SUBSCRIPTION s, node: sub, time: t}\n"),
               "is missing");
    assert_has(failure_of(PAIR_SETUP SUBSCRIBE(
                   "p") "steps:\n- {sql: ALTER SUBSCRIPTION s DISABLE, node: sub}\n"
                        "- {wait: caught_up, time: t}\n"),
               "is disabled");
}

TEST(a_misspelt_or_emptied_publication_fails_the_set_up)
{
    assert_has(failure_of(PAIR_SETUP SUBSCRIBE("q") "steps: [{wait: caught_up, time: t}]\n"),
               "\"q\", which does not exist");
    assert_has(failure_of(PAIR_SETUP SUBSCRIBE(
                   "p") "- {sql: DROP TABLE t, node: pub}\nsteps: [{wait: caught_up, time: t}]\n"),
               "has no tables");
}

TEST(failures_give_the_servers_reason)
{
    assert_has(failure_of(ONE_NODE "steps: [{pgbench: {seconds: 5, script: 'SELECT 1 / 0;'}}]\n"),
               "division by zero");
    assert_has(failure_of(ONE_NODE "steps: [{sql: SELECT 1, value: v}, {check: SELECT false}]\n"),
               "x.yaml:4: the check is not true");
    assert_has(failure_of(ONE_NODE "steps: [{sql: SELECT pg_sleep(100), time: t, timeout: 0.2}]\n"),
               "did not finish within");
    assert_has(
        failure_of(
            "name: x\nnodes: {db: {settings: {no_such: 1}}}\nsteps: [{sql: SELECT 1, time: t}]\n"),
        "unrecognized configuration parameter \"no_such\"");
}

TEST(a_crash_fails_the_run)
{
    assert_has(failure_of(ONE_NODE "steps:\n- time: t\n  sql: |\n    DO $$ BEGIN EXECUTE "
                                   "format('COPY (SELECT) TO PROGRAM %L',\n"
                                   "    'kill -9 ' || pg_backend_pid()); END $$\n"),
               "terminated by signal 9");
}

TEST(too_old_a_server_is_refused_before_anything_starts)
{
    put("x.yaml", ONE_NODE "requires: 99\nsteps: [{sql: SELECT 1, time: t}]\n");
    assert_has(tool_fails(2, "run x.yaml"), "x.yaml:4: the experiment needs PostgreSQL 99");
    assert_equal(sh("ls"), "x.yaml\n");
}

TEST(a_server_that_is_already_running)
{
    put("inner.yaml",
        "name: inner\nrounds: 2\nvars: {address: }\nnodes: {db: {conninfo: $(address)}}\n"
        "setup: [{sql: INSERT INTO t VALUES (1)}]\nsteps: [{sql: SELECT count(*) FROM t, value: "
        "rows}]\n");
    put("x.yaml",
        ONE_NODE "setup: [{sql: CREATE TABLE t (n int)}]\n"
                 "steps: [{command: pgverdict run inner.yaml --set \"address=$db_conninfo\"}]\n");
    tool("run x.yaml --db outer.db");
    assert_equal(stored("rows"), "1 2");
}

/* Starts a run whose second round hangs, sends it SIGNAL, and waits until all of it has gone. */
static void interrupt(const char *signal)
{
    put("x.yaml", "name: x\nrounds: 2\nnodes: {db: {}}\nsteps:\n- {sql: SELECT pg_backend_pid(), "
                  "value: pid}\n"
                  "- {command: 'psql -Atc \"SELECT pg_backend_pid()\" -o pids -c \"SHOW "
                  "data_directory\"; echo $$ >>pids;\n"
                  "    [ $round = 1 ] || [ -e hung ] || { head -n 1 $(sed -n 2p "
                  "pids)/postmaster.pid >>pids; touch hung; sleep 100; }'}\n");
    sh("pgverdict run x.yaml >log 2>&1 & harness=$!\n"
       "while [ ! -e hung ]; do kill -0 $harness; sleep 0.05; done\n"
       "kill -%s $harness; wait $harness || echo $? >status\n"
       "is_alive() { ps -o stat= -p $1 | grep -qv Z; }\n"
       "for try in $(seq 600); do is_alive $(sed -n 3p pids) || is_alive $(sed -n 4p pids) || [ -e "
       "$(sed -n 2p pids) ] || exit 0; sleep 0.05; done; exit 1",
       signal);
    assert_equal(sql("SELECT round, status FROM runs"), "1|ok");
    tool("run x.yaml --resume");
    assert_equal(sql("SELECT round, status FROM runs ORDER BY 1"), "1|ok 2|ok");
}

TEST(nothing_is_left_after_sigkill)
{
    interrupt("KILL");
}

TEST(nothing_is_left_after_sigterm)
{
    interrupt("TERM");
    assert_equal(get("status"), "3\n");
    assert_has(get("log"), "--resume");
}
