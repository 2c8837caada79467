/* The queries step, and the sql step with a file. */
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
    g_assert_null(written("head", WRITE, "result"));
    assert_has(written("head", WRITE, "plan"), "Delete on t");
    g_assert_true(differs(DIFFERS, "result"));
}

TEST(a_file_stops_at_the_line_that_fails)
{
    put("x.yaml", "nodes: {db: {}}\nsteps: [{sql: {file: a.sql}, time: t}]\n");
    put("a.sql", "SELECT 1;\n\nSELECT 1 / 0;\n");
    assert_has(tool_fails(3, "run x.yaml --rounds 1"), "x.yaml:2: a.sql:3:");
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
