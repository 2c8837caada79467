/* initdb, env and --setting on real servers, and pgbench's part in the headline. */
#include "tests/support/headline.h"
#include "tests/support/support.h"

static const char *by_variant(const char *metric)
{
    return sql(text_intern("SELECT DISTINCT variant, CAST(value AS INTEGER) FROM results "
                           "WHERE metric = '%s' AND status = 'ok' ORDER BY 1",
                           metric));
}

TEST(initdb_and_env_reach_the_servers_and_are_declared)
{
    const char *file = copy_experiment("server_setup");
    const char *plan = tool("run %s --dry-run", file);
    assert_has(plan, "set up with initdb --data-checksums --wal-segsize=2; env MARK=own");
    assert_lacks(plan, "opensesame");
    assert_lacks(tool("run %s", file), "does not say so");
    assert_equal(by_variant("segment"), "head|16 patched|2");
    assert_equal(by_variant("mark"), "head|6 patched|3");
    assert_has(tool("report -e x"), "STORE_API_KEY=hidden TZ=Asia/Tokyo");
    tool("report -e x -o out");
    tool("export -e x --format bundle -o bundle.tar.gz");
    sh("mkdir bundle && tar -C bundle -xf bundle.tar.gz");
    assert_has(sh("cat bundle/*/*.yaml"), "MARK: own, STORE_API_KEY: hidden}");
    g_assert_cmpint(shell("grep -r opensesame out bundle").status, ==, 1);
}

TEST(a_setting_beats_the_file_and_is_remembered)
{
    const char *file = copy_experiment("work_mem");
    tool("run %s --control --setting head:Work_Mem=300kB --setting work_mem=200kB", file);
    tool("run %s --resume --rounds 2", file);
    assert_equal(by_variant("kilobytes"), "control|300 head|300 patched|200");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'kilobytes'"), "6");
    assert_has(tool_fails(2, "run %s --resume --setting work_mem=1MB", file), "has changed");
}

TEST(a_fixed_rate_is_judged_by_latency)
{
    const char *verdicts = tool("run %s --format json", copy_experiment("paced"));
    assert_equal(primary_metrics(verdicts), "after latency");
}

TEST(shipped_latency)
{
    const char *verdicts =
        tool("run latency --rounds 1 --format json --set scale=1 --set seconds=1 "
             "--set warmup=0 --set rate=200 --set write_rate=20 --set clients=2 "
             "--set write_clients=1 --set shared_buffers=32MB");
    assert_equal(primary_metrics(verdicts), "latency_p99");
    assert_equal(sql("SELECT count(*) FROM results WHERE metric = 'tps' AND status = 'ok'"), "2");
    assert_equal(
        sh("grep -rl simple.update --include 'background-*.log' pgverdict-runs | grep -c ."),
        "2\n");
}
