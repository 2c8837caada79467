/* Steps that run at once, and the processors that they run on. */
#include "base/platform.h"
#include "tests/support/support.h"

TEST(branches_overlap)
{
    tool("run %s", copy_experiment("rendezvous"));
    assert_equal(stored("heard"), "42");
}

TEST(a_failure_ends_the_other_branches)
{
    const char *messages =
        tool_fails(3, "run %s --set here=$PWD", copy_experiment("failing_branch"));
    assert_has(messages, "status 7");
    assert_equal(sh("find . -name failed -o -name 'survived*'"), "./failed\n");
}

TEST(a_node_and_a_pgbench_keep_to_their_cpus)
{
    if (platform_processors() < 2 || !g_file_test("/proc/self/status", G_FILE_TEST_EXISTS)) {
        g_test_skip("this needs Linux and two processors");
        return;
    }
    tool("run %s --set server=1 --set client=0", copy_experiment("cpus"));
    assert_equal(stored("server_cpus"), "1");
    assert_equal(
        sh("find . -name pgbench-db.log -exec awk '/^Cpus_allowed_list/ { print $2 }' {} +"),
        "0\n");
}
