/* Servers under valgrind, on work whose count is known. Each counted run takes seconds. */
#include "run/instruments/count/meter.h"
#include "tests/support/support.h"

#define ROWS(count) "SELECT count(md5(i::text)) FROM generate_series(1, " #count ") i"

static gboolean use_valgrind(void)
{
    g_setenv("PGVERDICT_COUNTER", "valgrind", TRUE);
    if (!callgrind_check(NULL))
        g_test_skip("this needs valgrind");
    return callgrind_check(NULL);
}

static double counted(const char *key, const char *name)
{
    const char *least =
        sql(text_intern("SELECT min(value) FROM results WHERE metric = 'instructions' "
                        "AND labels ->> '%s' = '%s'",
                        key, name));
    return g_ascii_strtod(least, NULL);
}

/* With one variant, so that there are only two runs if the work is steady. */
TEST(each_query_step_and_transaction_has_the_count_of_its_own_work)
{
    if (!use_valgrind())
        return;
    put("q_rows.sql", ROWS(3000));
    put("q_twice.sql", ROWS(6000));
    put("q_wrong.sql", "SELECT 1 / 0");
    tool("run %s --count", copy_experiment("counted"));
    assert_has(tool("show -e x"), "instructions");
    double rows = counted("query", "q_rows");
    g_assert_cmpfloat(rows, >, 1e6);
    assert_near(counted("query", "q_twice"), 2 * rows, 0.1);
    assert_near(counted("step", "once"), rows, 0.1);
    assert_near(counted("step", "pgbench"), rows, 0.1);
    assert_equal(sql("SELECT max(value) < 1.001 * min(value) FROM results WHERE "
                     "metric = 'instructions' AND labels ->> 'query' = 'q_rows'"),
                 "1");
    assert_equal(sql("SELECT DISTINCT metric FROM results JOIN runs USING (run_id) "
                     "WHERE instrument = 'valgrind'"),
                 "instructions");
    g_assert_cmpfloat(counted("query", "q_wrong"), ==, 0);
    assert_has(tool("export -e x --format json"), " md5_text");
}

TEST(a_missing_valgrind_is_said_before_anything_runs)
{
    copy_experiment("counted");
    put("q_rows.sql", ROWS(1));
    Outcome outcome = shell("PGVERDICT_COUNTER=valgrind PATH=/nowhere \"$(command -v pgverdict)\" "
                            "run counted.yaml --count");
    g_assert_cmpint(outcome.status, ==, 2);
    assert_has(outcome.err, "Install the package valgrind");
    g_assert_false(g_file_test("pgverdict.db", G_FILE_TEST_EXISTS));
}

TEST(a_dry_run_has_the_time_of_counting)
{
    if (!use_valgrind())
        return;
    put("x.yaml", "variants: {head: {}, patched: {}}\nnodes: {db: {}}\n"
                  "steps: [{sql: SELECT 1, time: one}]\n");
    assert_lacks(tool("run x.yaml --dry-run"), "Counting");
    const char *counted = "pgverdict run x.yaml --dry-run --count";
    assert_has(sh("%s", counted),
               "Counting instructions adds 4 to 10 runs, and about 26 s to 64 s besides");
    assert_equal(json_at(sh("%s --format json", counted), "counts.least_runs"), "4");
}
