/* Variants that are up together, and have the load in turns. */
#include "tests/support/support.h"

TEST(the_turns_of_a_side_are_one_run_on_its_own_clock)
{
    tool("run %s", copy_experiment("turns_parallel"));
    assert_equal(sql("SELECT count(*), count(DISTINCT variant) FROM results WHERE metric = 'tps' "
                     "AND status = 'ok' AND value <= 20"),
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

TEST(queries_alternate_one_by_one)
{
    for (int i = 0; i < 3; i++)
        put(text_intern("q%d.sql", i),
            text_intern(
                "SELECT setval('at%d', (extract(epoch FROM clock_timestamp()) * 1e6)::bigint);",
                i));
    tool("run %s", copy_experiment("turns_queries"));
    assert_equal(sh("sort -n seen | cut -d'|' -f2 | tr -d '\\n'"), "001122");
}

TEST(a_background_cost_cannot_hide_in_the_other_turn)
{
    if (!g_file_test("/proc/self/stat", G_FILE_TEST_EXISTS)) {
        g_test_skip("this needs Linux");
        return;
    }
    const char *file = copy_experiment("turns_background");
    assert_has(tool("run %s", file), "the servers of patched kept using");
    assert_lacks(tool("run %s --set spin=false --margin 10", file), "kept using");
}

TEST(a_side_that_fails_leaves_the_other_its_turns)
{
    assert_has(tool_fails(3, "run %s", copy_experiment("turns_failing")), "division by zero");
    assert_equal(sql("SELECT variant, status FROM runs ORDER BY 1"), "head|ok patched|failed");
}
