/* Runs under perf, and what is made of their stacks. */
#include "run/instruments/perf.h"
#include "tests/support/support.h"

TEST(the_function_that_costs_more_is_named)
{
    if (!perf_check(NULL)) {
        g_test_skip("this needs perf, and the right to use it");
        return;
    }
    tool("run %s --profile --wait-events", copy_experiment("profiled"));
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'tps'"), "2");
    assert_has(json_at(tool("profile -e x --format json"), "functions.*.function"), "sqrt");
    tool("report -e x -o out");
    assert_has(get("out/x.md"), "Where the time went");
    assert_has(get("out/x.md"), "- head: ");
    assert_lacks(get("out/x.md"), "Runs left out");
    assert_lacks(get("out/x.md"), "excluded");
    assert_has(get("out/x.html"), "<title>numeric_sqrt");

    const char *folded = tool("profile -e x --format folded");
    assert_has(folded, "PostgresMain;");
    tool("import out/nocfbot-x.tar.gz --db other.db");
    assert_equal(tool("profile -e x --format folded --db other.db"), folded);
    assert_lacks(tool("run profiled.yaml --resume --profile 2>&1 >/dev/null"), "Profiling");
}

static const char *profile_only(const char *query)
{
    Outcome outcome = shell("pgverdict run x.yaml --resume --profile --only query=%s", query);
    g_assert_cmpint(outcome.status, ==, 0);
    return outcome.err;
}

TEST(only_the_query_that_is_asked_for_is_profiled)
{
    if (!perf_check(NULL)) {
        g_test_skip("this needs perf, and the right to use it");
        return;
    }
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\nnodes: {db: {}}\n"
                  "steps: [{queries: {files: 'q*.sql', repeat: 1}}]\n");
    /* Each is repeated for seconds, and its naps leave the processor to other tests. */
    put("q1.sql", "SELECT count(sqrt(i::numeric)), pg_sleep(0.1) FROM generate_series(1, 10000) i");
    put("q2.sql", "SELECT count(md5(i::text)), pg_sleep(0.1) FROM generate_series(1, 10000) i");
    tool("run x.yaml");
    assert_has(profile_only("q1"), "Profiling");
    const char *folded = tool("profile -e x --format folded");
    assert_has(folded, "query=q1");
    assert_has(folded, "numeric_sqrt");
    assert_lacks(folded, "md5_text");
    assert_lacks(profile_only("q1"), "Profiling");
    assert_has(profile_only("q2"), "Profiling");
    assert_has(sh("pgverdict profile -e x --format folded | grep query=q2"), "md5_text");
    assert_lacks(sh("pgverdict profile -e x --format folded | grep query=q1"), "md5_text");
    assert_equal(sql("SELECT instrument, status, reason, count(*) > 3, count(round) FROM runs "
                     "GROUP BY 1, 2, 3 ORDER BY 1"),
                 "|ok||1|4 perf|excluded|profiled|1|0");
}

TEST(a_profile_has_the_timed_steps_on_both_sides_of_a_restart)
{
    if (!perf_check(NULL)) {
        g_test_skip("this needs perf, and the right to use it");
        return;
    }
    put("x.yaml",
        "variants: {head: {}, patched: {}}\nrounds: 1\nnodes: {db: {}}\nsteps:\n"
        "- sql: CREATE TABLE t AS SELECT i, md5(i::text) FROM generate_series(1, 100000) i\n"
        "- {sql: 'SELECT count(sqrt(i::numeric)) FROM t WHERE i < 30000', time: a}\n"
        "- {restart: immediate, time: b}\n"
        "- {sql: 'SELECT count(ln(i::numeric)) FROM t WHERE i < 10000', time: c}\n");
    tool("run x.yaml --profile");
    const char *folded = tool("profile -e x --format folded");
    assert_has(folded, "numeric_sqrt");
    assert_has(folded, "StartupXLOG");
    assert_has(folded, "numeric_ln");
    assert_lacks(folded, "md5_text");
}

TEST(a_server_that_leaves_the_cores_idle_is_sampled_at_the_full_rate)
{
    if (!perf_check(NULL)) {
        g_test_skip("this needs perf, and the right to use it");
        return;
    }
    put("x.yaml", "rounds: 1\nnodes: {db: {}}\n"
                  "steps: [{pgbench: {seconds: 4, rate: 50, script: SELECT 1;}}]\n");
    g_autofree char *perf = g_find_program_in_path("perf");
    g_autofree char *here = g_get_current_dir();
    put("perf", text_intern("#!/bin/sh\necho \"$*\" >>'%s/calls'\nexec '%s' \"$@\"\n", here, perf));
    sh("chmod +x perf; PATH=\"$PWD:$PATH\" pgverdict run x.yaml --profile");
    assert_has(get("calls"), "-F 997 ");
}

TEST(a_missing_perf_is_said_before_anything_runs)
{
    Outcome outcome = shell("PATH=/nowhere \"$(command -v pgverdict)\" run %s --profile",
                            copy_experiment("profiled"));
    g_assert_cmpint(outcome.status, ==, 2);
    assert_has(outcome.err, "linux-perf");
}
