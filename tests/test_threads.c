/* The threads that need no server. `make test-threads` runs these under ThreadSanitizer. */
#include "tests/support/support.h"

TEST(branches_record_at_once)
{
    tool("run %s", copy_experiment("parallel_commands"));
    assert_equal(stored("first"), "1 1 1 1");
    assert_equal(stored("second"), "2 2 2 2");
}

TEST(a_failed_branch_cancels_the_others)
{
    put("fail", "");
    assert_has(tool_fails(3, "run %s", copy_experiment("parallel_commands")),
               "exited with status 1");
    assert_equal(stored("first"), "");
}

/* Long enough that each of the reader's batches is used more than once. */
TEST(a_log_is_read_ahead)
{
    sh("awk 'BEGIN { for (i = 0; i < 300000; i++) print 0, i + 1, 2000, 0, 1750000000 + int(i / "
       "100), i %% 100 * 10000 }' >log.1");
    tool("import -e x log.1");
    assert_equal(stored("processed"), "300000");
}
