#include "tests/support/servers.h"
#include "tests/support/support.h"

#define ONE_RUN "name: x\nnodes: {db: {}}\nrounds: 1\n"

TEST(more_rows_show_as_more_wal)
{
    put("x.yaml", "name: x\nnodes: {db: {}}\nrounds: 3\n"
                  "variants: {head: {settings: {my.rows: 100}}, big: {settings: {my.rows: 1000}}}\n"
                  "setup: [{sql: CREATE TABLE t (n int)}]\nsteps:\n"
                  "- pgbench:\n    transactions: 20\n    script: INSERT INTO t SELECT "
                  "generate_series(1, current_setting('my.rows')::int);\n");
    tool("run x.yaml");
    assert_equal(sql("SELECT DISTINCT round(a.value / b.value) = 20 FROM results a JOIN results b "
                     "USING (run_id) WHERE a.metric = 'wal_bytes' AND b.metric = "
                     "'wal_bytes_per_transaction'"),
                 "1");
    assert_has(tool("report -e x"), "What else changed");
    assert_has(tool("report -e x"), "WAL written/tx");
    assert_equal(sh("pgverdict report -e x --short | grep -c 'What else' || true"), "0\n");
}

TEST(counts_are_complete_and_the_experiments_names_win)
{
    if (!has_version(15))
        return;
    put("x.yaml", ONE_RUN
        "setup: [{sql: 'CREATE TABLE t WITH (autovacuum_enabled = off) AS SELECT "
        "generate_series(1, 500)'}]\n"
        "steps:\n- sql: CHECKPOINT\n- sql: DELETE FROM t\n- {sql: SELECT 7, value: wal_bytes}\n"
        "- sql: SELECT pg_sleep(0.5)\n");
    tool("run x.yaml --wait-events");
    assert_equal(stored("dead_tuples"), "500");
    assert_equal(stored("checkpoints"), "1");
    assert_equal(stored("wal_bytes"), "7");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'blocks_written'"),
                 installed_version() >= 16 ? "1" : "0");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'wait:Timeout:PgSleep'"), "1");
    assert_equal(stored("replication_conflicts"), "");
}

TEST(conflicts_are_counted_where_the_version_can)
{
    if (!has_version(15))
        return;
    put("x.yaml",
        "name: x\nrounds: 1\nnodes: {pub: {settings: {wal_level: logical}}, sub: {}}\nsetup:\n"
        "- {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}\n"
        "- {sql: 'INSERT INTO t SELECT generate_series(1, 30)', node: pub}\n"
        "- {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}\n"
        "- {sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p WITH "
        "(copy_data = off), node: sub}\n"
        "steps:\n- {sql: DELETE FROM t, node: pub}\n- {wait: caught_up, time: catchup}\n");
    tool("run x.yaml");
    assert_equal(sql("SELECT node, value = 30 FROM results WHERE metric = 'replication_conflicts'"),
                 installed_version() >= 18 ? "sub|1" : "");
}
