/* Ways in which a run could count without having measured what its report says. */
#include "tests/support/servers.h"
#include "tests/support/support.h"

TEST(children_reach_only_the_server_of_the_conninfo)
{
    copy_experiment("foreign");
    tool("run %s --db outer.db", copy_experiment("two_servers"));
    const char *report = tool("report -e x");
    assert_has(report, "head and patched used one and the same server");
    assert_has(report, text_intern("head: PostgreSQL %d", installed_version()));
    assert_has(report, "already running, with the client programs of");
}

TEST(a_command_finds_the_variants_programs_first)
{
    sh("mkdir a b; for v in a b; do printf '#!/bin/sh\\necho %%d\\n' \"'$v\" >$v/pg_dump; done; "
       "chmod +x */pg_dump");
    put("x.yaml", "name: x\nrounds: 1\nsteps: [{command: pg_dump, value: v}]\n");
    tool("run x.yaml --variant head=a --variant patched=b");
    assert_equal(sql("SELECT variant, value FROM results WHERE metric = 'v' ORDER BY 1"),
                 "head|97 patched|98");
}

TEST(a_tablespace_starts_afresh_and_only_ours_is_removed)
{
    tool("run %s --set here=$PWD", copy_experiment("tablespace"));
    assert_equal(stored("pages"), "5 5 5 5");
    assert_equal(sh("find early late -mindepth 1"), "early/PG_9_1\n");
}

TEST(parallel_pgbenches_of_the_set_up_keep_their_scripts)
{
    tool("run %s", copy_experiment("parallel_scripts"));
    assert_equal(stored("rows"), "10");
}

TEST(a_parallel_step_takes_as_long_as_any_branch)
{
    tool("run %s", copy_experiment("parallel_time"));
    assert_equal(sql("SELECT a.value >= b.value FROM results a, results b "
                     "WHERE a.metric = 'whole' AND b.metric = 'part'"),
                 "1");
    /* The warm-up was sampled too, and its log is neither kept nor counted. */
    assert_equal(sh("find . -name '*transactions*' | wc -l"), "1\n");
}

TEST(a_parallel_step_inherits_what_was_set)
{
    tool("run %s", copy_experiment("parallel_settings"));
    assert_equal(stored("memory"), "7168");
    assert_equal(stored("number"), "42");
}

TEST(a_crash_fails_the_run_though_the_server_is_back)
{
    assert_has(tool_fails(3, "run %s", copy_experiment("crash")), "crashed and restarted");
}

TEST(a_suspension_fails_a_timed_step)
{
    assert_has(tool_fails(3, "run %s", copy_experiment("suspended")), "was suspended");
}

TEST(a_standby_stops_streaming_only_when_asked)
{
    const char *file = copy_experiment("standby");
    assert_has(tool_fails(3, "run %s --set 'on_primary=SELECT mishap()'", file),
               "standby \"standby\" stopped streaming");
    tool("run %s --set 'on_primary=SELECT pg_terminate_backend(pid) FROM pg_stat_replication'",
         file);
    assert_has(notes(), "as a step asked");
}

TEST(a_standbys_blocks_include_replay)
{
    tool("run %s --set 'on_primary=UPDATE t SET n = n + 1'", copy_experiment("standby"));
    assert_equal(sql("SELECT metric, value >= 800 FROM results WHERE node = 'standby' AND "
                     "metric IN ('blocks_read', 'blocks_written') ORDER BY 1"),
                 installed_version() >= 16 ? "blocks_read|1 blocks_written|1" : "");
}

/* Before 15, about one wait in 250 gets no keepalive. */
TEST(catching_up_needs_no_keepalive)
{
    int waits = installed_version() < 15 ? 1000 : 50;
    tool("run %s --set waits=%d", copy_experiment("pair"), waits);
    assert_equal(stored("rows"), text_intern("%d", waits));
}

TEST(a_warning_about_a_set_up_setting_is_not_passed_on)
{
    tool("run %s", copy_experiment("setup_warnings"));
    assert_has(notes(), "for good");
    assert_lacks(notes(), "only for now");
}

TEST(a_server_that_will_not_start_shows_its_log)
{
    put("x.yaml", "nodes: {db: {settings: {work_mem: 1}}}\nsteps: [{sql: SELECT 1, time: t}]\n");
    assert_has(tool_fails(3, "run x.yaml"), "outside the valid range for parameter \"work_mem\"");
}
