/* Counters and waits cover the timed steps and each query, in cases whose answers are known. */
#include "tests/support/servers.h"
#include "tests/support/support.h"

/* The table t has 1,000 blocks. */
static void put_experiment(const char *keys, const char *steps)
{
    put("x.yaml", text_intern("name: x\n%s\nnodes: {db: {settings: {autovacuum: off}}}\nsetup:\n"
                              "- sql: CREATE TABLE t WITH (fillfactor = 10) AS "
                              "SELECT generate_series(1, 22000) n; CREATE TABLE u (n int)\n"
                              "- sql: VACUUM FREEZE ANALYZE t\nsteps:\n%s",
                              keys, steps));
}

static void run_steps(const char *steps)
{
    put_experiment("rounds: 1", steps);
    tool("run x.yaml --wait-events");
}

/* QUERY is "" for the figure of the timed steps. Gives "" if there is none. */
static const char *figure(const char *query, const char *metric)
{
    return sql(text_intern("SELECT value FROM results WHERE metric = '%s' AND "
                           "coalesce(labels ->> 'query', '') = '%s'",
                           metric, query));
}

static void assert_between(const char *value, double least, double most)
{
    g_assert_cmpstr(value, !=, "");
    g_assert_cmpfloat(g_ascii_strtod(value, NULL), >=, least);
    g_assert_cmpfloat(g_ascii_strtod(value, NULL), <=, most);
}

#define SCAN "SELECT count(*) FROM t"

TEST(untimed_steps_are_in_no_counter)
{
    if (!has_version(15))
        return;
    run_steps("- sql: INSERT INTO u SELECT generate_series(1, 50000); " SCAN "\n"
              "- {sql: " SCAN ", time: scan}\n"
              "- sql: " SCAN "; DELETE FROM u; SELECT pg_sleep(0.4)\n"
              "- {sql: 'INSERT INTO u SELECT generate_series(1, 100)', time: insert}\n"
              "- sql: CHECKPOINT\n");
    assert_between(figure("", "blocks_hit"), 1100, 1200);
    assert_between(figure("", "wal_records"), 101, 105);
    assert_between(figure("", "wal_bytes"), 5000, 8000);
    assert_equal(figure("", "blocks_read"), "0");
    assert_equal(figure("", "dead_tuples"), "0");
    assert_equal(figure("", "checkpoints"), "0");
    assert_equal(figure("", "wait:Timeout:PgSleep"), "");
}

TEST(a_ninth_wait_event_is_kept_too)
{
    put("waiters.sh", "psql -c 'CREATE SCHEMA s; INSERT INTO u VALUES (0)'\n"
                      "(echo 'BEGIN; SELECT pg_advisory_lock(1); LOCK t; UPDATE u SET n = 1; "
                      "CREATE TABLE s.x ();'; echo '\\! touch held'; sleep 600) | psql &\n"
                      "until [ -e held ]; do sleep 0.05; done\n"
                      "for sql in 'SELECT pg_advisory_lock(1)' 'TABLE t' 'UPDATE u SET n = 2' "
                      "'UPDATE u SET n = 3' 'DROP SCHEMA s' 'CREATE INDEX CONCURRENTLY ON u (n)' "
                      "'SELECT pg_sleep(600)'; do psql -c \"$sql\" & done\n");
    run_steps("- command: sh -e waiters.sh >/dev/null 2>&1\n"
              "- wait: {until: \"SELECT count(DISTINCT wait_event) = 6 FROM pg_stat_activity "
              "WHERE wait_event_type = 'Lock'\"}\n"
              "- {sql: \"DO $$BEGIN WHILE clock_timestamp() < now() + '1 s' LOOP END LOOP; "
              "END$$\", time: busy}\n");
    assert_equal(sql("SELECT count(*) >= 9 FROM results WHERE metric LIKE 'wait:%'"), "1");
}

TEST(reads_and_full_page_images_are_counted)
{
    if (!has_version(15))
        return;
    run_steps("- restart: fast\n- {sql: DELETE FROM t, time: delete}\n");
    assert_between(figure("", "blocks_read"), 1000, 1100);
    assert_between(figure("", "wal_fpi"), 1000, 1020);
}

TEST(a_recovery_shows_nothing_of_the_load_before_it)
{
    tool("run recovery --rounds 1 --set scale=1 --set shared_buffers=32MB --wait-events "
         "--set 'load=UPDATE pgbench_accounts SET abalance = 1; SELECT pg_sleep(0.3)'");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric LIKE 'wait:%'"), "0");
    assert_equal(sql("SELECT DISTINCT value < 1e5 FROM results WHERE metric = 'wal_bytes'"), "1");
    assert_equal(sql("SELECT DISTINCT value > 1e5 FROM results WHERE metric = 'blocks_hit'"),
                 installed_version() >= 16 ? "1" : "");
}

TEST(a_warm_up_is_in_neither_the_counters_nor_their_divisor)
{
    if (!has_version(15))
        return;
    run_steps("- pgbench: {warmup: 1, transactions: 50, script: INSERT INTO u VALUES (1);}\n");
    assert_between(figure("", "wal_records"), 100, 110);
    assert_between(figure("", "wal_records_per_transaction"), 2, 2.2);
}

TEST(checking_the_order_of_a_result_is_not_counted)
{
    if (!has_version(15))
        return;
    run_steps("- sql: " SCAN "\n- {sql: SELECT n FROM t WHERE n < 9 ORDER BY n % 2, time: a}\n");
    assert_between(figure("", "blocks_hit"), 1000, 1200);
}

TEST(an_open_transaction_is_left_alone_and_has_no_statistics)
{
    run_steps("- sql: BEGIN\n- {sql: SET TRANSACTION ISOLATION LEVEL SERIALIZABLE, time: a}\n"
              "- {sql: DELETE FROM t, time: b}\n- sql: COMMIT\n");
    assert_between(figure("", "wal_bytes"), 1e6, 1e7);
    assert_equal(figure("", "blocks_hit"), "");
    assert_equal(figure("", "wal_records"), "");
}

TEST(the_readings_are_in_no_steps_way)
{
    put_experiment("rounds: 1", "- {sql: SELECT 1, time: a}\n"
                                "- {sql: CREATE DATABASE copy TEMPLATE postgres, time: b}\n"
                                "- {sql: DROP DATABASE copy, time: c}\n");
    tool("run x.yaml");
    assert_equal(sql("SELECT status FROM runs"), "ok");
}

#define ALTERNATING                                                                                \
    "- repeat: 120\n  group:\n  - sql: INSERT INTO u VALUES (1), (2)\n"                            \
    "  - {sql: INSERT INTO u VALUES (3), time: t$(i)}\n"

TEST(nothing_is_read_between_very_many_steps)
{
    run_steps(ALTERNATING);
    assert_equal(figure("", "wal_bytes"), "");
    assert_has(notes(), "have no counters");
}

TEST(a_primary_counter_is_read_between_any_number_of_steps)
{
    if (!has_version(15))
        return;
    put_experiment("rounds: 1\nprimary: [wal_records]", ALTERNATING);
    tool("run x.yaml");
    assert_between(figure("", "wal_records"), 240, 245);
    assert_equal(figure("", "table_growth"), "");
    assert_has(notes(), "so many timed steps");
}

TEST(timed_steps_in_a_row_are_read_together)
{
    if (!has_version(15))
        return;
    run_steps("- repeat: 120\n  group: [{sql: INSERT INTO u VALUES (3), time: t$(i)}]\n");
    assert_between(figure("", "wal_records"), 240, 245);
    assert_equal(figure("", "dead_tuples"), "0");
}

TEST(blocks_that_bypass_shared_buffers_are_written_too)
{
    if (!has_version(16))
        return;
    run_steps("- sql: CREATE INDEX i ON t (n)\n- {sql: REINDEX INDEX i, time: a}\n");
    assert_equal(figure("", "table_growth"), "0");
    assert_between(figure("", "blocks_written"), 60, 80);
}

TEST(each_query_has_the_counters_of_one_execution)
{
    if (!has_version(15))
        return;
    put("q-scan.sql", SCAN);
    put("q-kept.sql", "CREATE TABLE v AS TABLE t; " SCAN);
    put("q-write.sql", "INSERT INTO u SELECT generate_series(1, 100)");
    put("q-spill.sql", "SET work_mem = 64; SELECT count(*) FROM generate_series(1, 50000)");
    put("q-sleep.sql", "SELECT pg_sleep(0.7)");
    put("q-index.sql", "CREATE INDEX ON u (n)");
    put("q-fail.sql", "SELECT 1 / 0");
    run_steps("- queries: {files: 'q-*.sql', repeat: 3}\n");
    assert_between(figure("q-scan", "blocks_hit"), 1000, 1050);
    assert_between(figure("q-kept", "blocks_hit"), 1000, 1050);
    assert_equal(figure("q-scan", "wal_records"), "0");
    assert_between(figure("q-write", "wal_records"), 100, 103);
    assert_equal(figure("q-spill", "temp_bytes"), "700000");
    assert_equal(figure("q-kept", "temp_bytes"), "");
    assert_between(figure("q-sleep", "wait:Timeout:PgSleep"), 50, 100);
    assert_equal(figure("q-scan", "wait:Timeout:PgSleep"), "");
    g_assert_cmpstr(figure("q-scan", "planning_time"), !=, "");
    assert_equal(figure("q-index", "planning_time"), "");
    assert_equal(sql("SELECT count(*) FROM results WHERE labels ->> 'query' = 'q-fail' "
                     "AND value IS NOT NULL"),
                 "0");
    assert_equal(figure("", "blocks_hit"), "");
}

TEST(a_short_step_has_its_true_peak_or_none)
{
    if (!g_file_test("/proc/self/clear_refs", G_FILE_TEST_EXISTS)) {
        g_test_skip("this needs Linux");
        return;
    }
    put("q-small.sql", "SELECT 1");
    put("q-large.sql",
        "SELECT length(repeat(repeat('x', 1000000), 60 + 0 * count(*)::int)) FROM u");
    run_steps("- queries: {files: 'q-*.sql', repeat: 1}\n"
              "- {restart: fast, time: unseen}\n");
    assert_equal(figure("", "peak_memory"), "");
    assert_between(sql("SELECT sum(iif(labels ->> 'query' = 'q-large', value, -value)) FROM "
                       "results WHERE metric = 'peak_memory' AND labels <> '{}'"),
                   5.5e7, 7e7);
}

#define TWO_SIDES "rounds: 3\nvariants: {head: {vars: {rows: 100}}, patched: {vars: {rows: 200}}}\n"
#define INSERT_ROWS "INSERT INTO u SELECT generate_series(1, $(rows))"

TEST(a_primary_counter_is_a_cost)
{
    put_experiment(TWO_SIDES "primary: [wal_bytes]", "- {sql: '" INSERT_ROWS "', time: a}\n");
    tool("run x.yaml");
    const char *verdicts = tool("compare -e x --format json");
    assert_equal(json_at(verdicts, "comparisons.0.metric"), "wal_bytes");
    assert_equal(json_at(verdicts, "comparisons.0.verdict"), "regression");
    tool_fails(1, "compare -e x --fail-on regression");
}

TEST(a_querys_counter_can_be_primary_and_have_a_direction)
{
    put("q1.sql", "INSERT INTO u SELECT generate_series(1, $(rows))");
    put_experiment(TWO_SIDES "primary: [s_wal_bytes]\nmetrics: {s_wal_bytes: {better: higher}}",
                   "- {queries: {files: q1.sql, repeat: 1}, name: s}\n");
    tool("run x.yaml");
    const char *verdicts = tool("compare -e x --format json");
    assert_equal(json_at(verdicts, "comparisons.0.metric"), "s_wal_bytes");
    assert_equal(json_at(verdicts, "comparisons.0.verdict"), "improvement");
}

TEST(a_counter_that_no_step_has_cannot_be_primary)
{
    for (const char *const *name = WORDS("planning_time", "wal_bytes_per_transaction"); *name;
         name++) {
        put_experiment(text_intern("primary: [%s]", *name), "- {sql: SELECT 1, time: a}\n");
        assert_has(tool_fails(2, "run x.yaml"), "no step records");
    }
}

TEST(the_report_names_the_query_whose_counters_moved)
{
    if (!has_version(15))
        return;
    put("q1.sql", "SELECT count(*) FROM u");
    put("q2.sql", INSERT_ROWS);
    put_experiment(TWO_SIDES, "- queries: {files: 'q*.sql', repeat: 1}\n");
    tool("run x.yaml");
    assert_has(sh("pgverdict report -e x | grep 'WAL records'"), "query=q2");
    assert_lacks(sh("pgverdict report -e x | grep 'WAL records'"), "query=q1");
}

TEST(a_run_that_found_nobody_busy_does_not_dilute_the_waits)
{
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\nnodes: {db: {}}\nsteps:\n"
                  "- command: 'if [ $round = 1 ]; then psql -Xc \"SELECT pg_sleep(1)\"; "
                  "else sleep 0.5; fi'\n  time: t\n");
    tool("run x.yaml --wait-events");
    const char *share = text_after_first(sh("pgverdict profile -e x | grep head:"), "PgSleep ");
    g_assert_cmpfloat(g_ascii_strtod(share, NULL), >, 50);
}
