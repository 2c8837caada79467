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

/* Every other case of 5,000 is slower, and none may be left without its verdict. */
TEST(a_large_study_is_shared_among_threads)
{
    sh("for side in old new; do awk -v side=$side 'BEGIN { for (i = 0; i < 15000; i++) "
       "printf \"BenchmarkB%%d 1 %%d ns/op\\n\", i / 3, "
       "1000 + 10 * (i %% 3) + (side == \"new\") * 300 * (int(i / 3) %% 2) }' >$side.txt; done");
    put("verdicts.csv", tool("compare old.txt new.txt --format csv"));
    assert_equal(sh("grep -c ,regression, verdicts.csv"), "2500\n");
    assert_equal(sh("grep -c ,no-regression, verdicts.csv"), "2500\n");
}

TEST(charts_that_are_drawn_at_once_keep_their_own_pictures)
{
    put("sweep.csv", sh("echo variant,table,clients,tps; for table in t1 t2 t3 t4 t5; do "
                        "for row in head,1,5 head,2,9 patched,1,6 patched,2,8; do "
                        "echo $row | sed s/,/,$table,/; done; done"));
    tool("import -e x sweep.csv");
    tool("plot sweep -e x -o sweep.svg");
    for (int i = 1; i <= 5; i++)
        assert_has(get(text_intern("sweep-%d.svg", i)), text_intern("table=t%d", i));
}
