/* The queries step. */
#include "tests/support/servers.h"
#include "tests/support/support.h"

static void run_suite(const char *options)
{
    sh("cp -R \"$SOURCE/tests/server/experiments/suite\" .");
    tool("run %s %s", copy_experiment("suite"), options);
}

/* KEY of the query at INDEX, in the results file of VARIANT. */
static const char *written(const char *variant, int index, const char *key)
{
    g_autoptr(json_t) file =
        json_loads(sh("cat pgverdict-runs/x/*/*%s*/queries-db.json", variant), 0, NULL);
    const json_t *value =
        json_object_get(json_array_get(json_object_get(file, "queries"), index), key);
    if (json_is_array(value))
        return text_intern("%zu values", json_array_size(value));
    if (json_is_true(value))
        return text_intern_string("true");
    if (json_is_integer(value))
        return text_intern("%d", (int)json_integer_value(value));
    return text_intern_string(json_string_value(value));
}

static gboolean differs(int index, const char *key)
{
    g_assert_nonnull(written("head", index, key));
    return written("head", index, key) != written("patched", index, key);
}

enum { WRITE, CLEAN, FAILS, SLOW, ORDER, DIFFERS, COUNTS, NO_PLAN };

TEST(each_query_stands_alone)
{
    run_suite("");
    assert_equal(written("head", WRITE, "rows"), "2");
    assert_equal(written("head", CLEAN, "rows"), "3");
    assert_equal(written("head", CLEAN, "milliseconds"), "2 values");
    assert_has(written("head", CLEAN, "plan"), "Seq Scan on t");
    assert_equal(stored("rows"), "3 3");
    assert_equal(stored("calls"), "3 3");

    assert_has(written("head", FAILS, "error"), "suite/c-fails.sql:2:");
    assert_has(written("head", SLOW, "error"), "statement timeout");
    assert_has(tool("report -e x"), "division by zero");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'time' AND status = 'ok'"), "12");

    g_assert_false(differs(CLEAN, "plan_shape"));
    g_assert_true(differs(ORDER, "plan_shape"));
    g_assert_false(differs(ORDER, "result"));
    g_assert_true(differs(ORDER, "order"));
    g_assert_true(differs(DIFFERS, "result"));
    assert_equal(written("head", NO_PLAN, "milliseconds"), "2 values");
    g_assert_null(written("head", NO_PLAN, "result"));

    put("suite/z-new.sql", "SELECT 1");
    tool_fails(2, "run suite.yaml --resume --rounds 2");
}

TEST(a_write_is_not_rerun_for_its_digest)
{
    run_suite("--set warmup=0");
    assert_equal(stored("calls"), "2 2");
    g_assert_null(written("head", COUNTS, "result"));
    assert_equal(written("head", WRITE, "rows"), "2");
    assert_has(written("head", WRITE, "plan"), "Delete on t");
    g_assert_true(differs(DIFFERS, "result"));
}

/* Runs QUERIES, in that order, after SETUP. $(s) is 1 on head and -1 on patched. */
static void run_queries(const char *setup, const char *const *queries)
{
    put("setup.sql", setup);
    for (int i = 0; queries[i]; i++)
        put(text_intern("q%d.sql", i), queries[i]);
    put("x.yaml",
        "name: x\nrounds: 1\nnodes: {db: {}}\n"
        "variants: {head: {vars: {s: 1, way: ASC}}, patched: {vars: {s: -1, way: DESC}}}\n"
        "setup: [{sql: {file: setup.sql}}]\nsteps: [{queries: {files: q*.sql}}]\n");
    tool("run x.yaml");
}

/* The sides have the same rows, stored in opposite orders, so every tie comes out the other way. */
#define TIED_ROWS                                                                                  \
    "CREATE TABLE t AS SELECT i, i / 7 AS g, round(1, i % 3) AS one, "                             \
    "(ARRAY['A', 'B', 'a'])[i % 3 + 1] AS letter FROM generate_series(0, 99) i ORDER BY $(s) * i;"

TEST(ties_in_another_order_are_no_difference)
{
    const char *const *queries = WORDS(
        "TABLE t ORDER BY G DESC", "TABLE t ORDER BY 2, \"one\" LIMIT 10",
        "TABLE t ORDER BY g OFFSET 2 LIMIT 20", "SELECT DISTINCT ON (g) g, i FROM t ORDER BY g",
        "SELECT g, to_json(i) FROM t ORDER BY g", "SELECT i FROM t ORDER BY g",
        "SELECT i FROM t ORDER BY g LIMIT 10", "SELECT i FROM t ORDER BY g OFFSET 3 LIMIT 1",
        "SELECT i FROM t ORDER BY g OFFSET 2",
        "SELECT i FROM t ORDER BY g FETCH FIRST 9 ROWS WITH TIES",
        "SELECT DISTINCT ON (g) i FROM t ORDER BY g", "SELECT one FROM t ORDER BY one LIMIT 5",
        "SELECT letter, one FROM t ORDER BY g", "SELECT g, i FROM t UNION SELECT 1, 1 ORDER BY 1",
        "PREPARE p(int) AS SELECT i FROM t ORDER BY g LIMIT $1; EXECUTE p(10)");
    run_queries(TIED_ROWS, queries);
    for (int i = 0; queries[i]; i++) {
        g_assert_false(differs(i, "order"));
        g_assert_false(differs(i, "rows"));
        assert_equal(written("head", i, "result"), written("patched", i, "result"));
    }
}

TEST(another_order_is_a_difference)
{
    const char *const *queries =
        WORDS("SELECT i FROM t ORDER BY $(s) * g", "SELECT i FROM t ORDER BY $(s) * g LIMIT 3",
              "PREPARE p AS SELECT i FROM t ORDER BY $(s) * i; EXECUTE p",
              "SELECT g FROM t ORDER BY g $(way)", "SELECT g, $(s) FROM t ORDER BY g LIMIT 10",
              /* As if only the timed plan sorted wrongly, and not the one with more keys. */
              ("SELECT i FROM t ORDER BY g * CASE current_setting('transaction_read_only') "
               "WHEN 'on' THEN 1 ELSE $(s) END"));
    run_queries(TIED_ROWS, queries);
    for (int i = 0; queries[i]; i++)
        g_assert_true(differs(i, "order"));
    g_assert_false(differs(0, "result"));
}

TEST(the_lines_of_a_copy_are_its_result)
{
    enum { TEXT, BINARY, OTHER };
    run_queries(TIED_ROWS,
                WORDS("COPY t TO stdout (FORMAT csv, HEADER)", "COPY t TO stdout (FORMAT binary)",
                      "COPY (SELECT $(s)) TO stdout"));
    assert_equal(written("head", TEXT, "rows"), "100");
    g_assert_false(differs(TEXT, "result"));
    g_assert_false(differs(BINARY, "result"));
    g_assert_true(differs(OTHER, "result"));
}

TEST(places_in_a_cluster_are_no_part_of_a_result)
{
    run_queries(TIED_ROWS, WORDS("SELECT i, ctid, xmin, (5 + $(s))::oid, '0/9'::pg_lsn FROM t"));
    g_assert_false(differs(0, "result"));
}

TEST(the_order_of_a_floating_point_sum_is_no_part_of_a_result)
{
    run_queries(TIED_ROWS, WORDS("SELECT sum(1 / i::float8 ORDER BY i * ($(s) > 0)::int - i / 2.0) "
                                 "FROM generate_series(1, 10000) i",
                                 "SELECT 1 + $(s) * 1e-6::float8"));
    g_assert_false(differs(0, "result"));
    g_assert_true(differs(1, "result"));
}

TEST(what_has_no_one_right_answer_is_not_recorded)
{
    enum { CLOCK, NOW, ANY_ROWS, RANDOM_ORDER, UNSORTABLE, LIMIT_NOT_REACHED };
    run_queries(TIED_ROWS, WORDS("SELECT clock_timestamp()", "SET jit = off; SELECT now()",
                                 "SELECT i FROM t LIMIT 3", "SELECT i FROM t ORDER BY random()",
                                 "SELECT to_json(i) FROM t ORDER BY g", "TABLE t LIMIT 101"));
    for (int i = CLOCK; i <= NOW; i++) {
        assert_equal(written("head", i, "unsteady"), "true");
        g_assert_null(written("head", i, "rows"));
    }
    assert_equal(written("head", ANY_ROWS, "rows"), "3");
    g_assert_null(written("head", ANY_ROWS, "result"));
    for (int i = RANDOM_ORDER; i <= LIMIT_NOT_REACHED; i++) {
        g_assert_null(written("head", i, "order"));
        g_assert_false(differs(i, "result"));
    }
}

/* The result tells whether the plan is generic, and so is unsteady if that changes. */
#define PREPARE_P                                                                                  \
    "PREPARE p(int) AS SELECT generic_plans > 0 FROM t, pg_prepared_statements WHERE i = $1; "

TEST(every_execution_of_a_prepared_statement_has_the_plan_shown)
{
    enum { CUSTOM, GENERIC };
    if (!has_version(14))
        return;
    run_queries("CREATE TABLE t AS SELECT generate_series(1, 9) i",
                WORDS(PREPARE_P "EXECUTE p(1)",
                      PREPARE_P "EXECUTE p(1); EXECUTE p(2); EXECUTE p(3); EXECUTE p(4); "
                                "EXECUTE p(5); EXECUTE p(6)"));
    assert_has(written("head", CUSTOM, "plan"), "(i = 1)");
    assert_has(written("head", GENERIC, "plan"), "(i = $1)");
    assert_equal(written("head", CUSTOM, "rows"), "1");
    assert_equal(written("head", GENERIC, "rows"), "1");
}

TEST(the_query_is_timed_as_psql_would_run_it)
{
    enum { VIEW, FREEZE, INDEX, GROUPING_SETS };
    run_queries("CREATE TABLE t WITH (fillfactor = 50) AS SELECT i, i AS v "
                "FROM generate_series(1, 5000) i; VACUUM ANALYZE t; CREATE TABLE f (a int);",
                WORDS("CREATE VIEW v AS TABLE t; TABLE v; DROP VIEW v; /*+ done */",
                      "TRUNCATE f; COPY f FROM stdin (FREEZE);\n1\n2\n\\.\n",
                      ("UPDATE t SET v = 0 WHERE i < 9; CREATE INDEX ON t (v); "
                       "SELECT i FROM t WHERE v = 500"),
                      "SELECT count(*) FROM t GROUP BY GROUPING SETS ((i % $(s)), (v))"));
    assert_equal(written("head", VIEW, "rows"), "5000");
    assert_has(tool("run x.yaml --dry-run"), "q0 (line 1), q1, q2");
    assert_equal(written("head", FREEZE, "rows"), "2");
    assert_has(written("head", INDEX, "plan"), "t_v_idx");
    g_assert_true(differs(GROUPING_SETS, "plan_shape"));
}

#define SMALL "--rounds 1 --set scale=1 --set repeat=1 --set shared_buffers=32MB"

TEST(shipped_suite_runs_and_its_bundle_has_the_files)
{
    tool("run queries " SMALL);
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'time' AND status = 'ok'"), "16");
    assert_equal(sh("grep -h '\"result\"' pgverdict-runs/*/*/*head*/queries-server.json"),
                 sh("grep -h '\"result\"' pgverdict-runs/*/*/*patched*/queries-server.json"));
    tool("export -e queries --format bundle -o b.tar.gz");
    const char *members = sh("tar -tzf b.tar.gz");
    assert_has(members, "queries/setup/schema.sql");
    assert_has(members, "queries/q8-spill.sql");
}

TEST(a_follow_up_adds_rounds_of_only_some_queries)
{
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\nnodes: {db: {}}\n"
                  "steps: [{queries: {files: 'q*.sql', repeat: 1}}]\n");
    sh("for n in 1 2 3; do echo \"SELECT $n\" >q$n.sql; done");
    tool("run x.yaml");
    assert_has(tool_fails(2, "run x.yaml --resume --only query=q1,q4 --add-rounds 1"), "query=q4");
    tool("run x.yaml --resume --only query=q1,q3 --add-rounds 2");
    assert_has(tool("run x.yaml --resume --dry-run"), "adds 0 runs");
    const char *json = tool("compare -e x --format json");
    for (int i = 0; i < 3; i++)
        assert_equal(json_at(json, text_intern("comparisons.%d.candidate.n", i)),
                     i == 1 ? "2" : "4");
    /* Those rounds are not whole ones, so a late variant does not have to match them. */
    assert_has(tool("run x.yaml --resume --control --dry-run"), "control: rounds 5-6");
    assert_has(tool("run x.yaml --resume --control --only query=q2 --add-rounds 1 --dry-run"),
               "control: rounds 5-6,7 (only q2)");
}

TEST(a_changed_query_excuses_no_other_series)
{
    put("x.yaml", "rounds: 1\nnodes: {db: {}}\nsteps: [{queries: {files: 'q*.sql', repeat: 1}}]\n");
    put("q1.sql", "SELECT 1");
    for (int night = 1; night <= 2; night++) {
        put("q2.sql", text_intern("SELECT %d", night));
        tool("run x.yaml");
    }
    assert_has(tool("history -e x --where query=q2 --format json"), "q2.sql differs");
    assert_lacks(tool("history -e x --where query=q1 --format json"), "differs");
}
