/* What people add to a table of results, and what a spreadsheet does to it, changes no figure. */
#include "tests/support/support.h"

#define CASES "SELECT DISTINCT labels FROM results ORDER BY labels"

TEST(a_remark_on_some_runs_takes_none_out_of_its_case)
{
    import_text("variant,run,value,Notes\nhead,1,10,\nhead,2,11,rerun\nfix,1,12,\nfix,2,13,\n", "");
    assert_equal(sql(CASES), "{}");
    assert_has(tool("compare -e x"), "has the remark \"rerun\"");
}

TEST(a_remark_that_tells_rows_apart_is_a_label)
{
    import_text("variant,run,value,note\nhead,1,10,\nhead,1,50,fsync off\n", "");
    assert_equal(sql(CASES), "{\"note\":\"fsync off\"} {}");
}

TEST(a_figure_that_is_marked_as_crashed_does_not_count)
{
    import_text("run  master (tps)  patched (tps)\n1    1520          1210 (crashed)\n"
                "2    1540          1500 (no errors)\n",
                "");
    assert_equal(stored("tps"), "1520 1540 1500");
}

TEST(a_query_may_be_called_avg)
{
    import_text("query  master  patched\ncount  15.5    12.1\navg    18.2    15.3\n"
                "max    13.2    19.0\n",
                "--metric t");
    assert_equal(sql(CASES), "{\"query\":\"avg\"} {\"query\":\"count\"} {\"query\":\"max\"}");
    import_text("query  master  patched\nq1     15.5    12.1\nq2     18.5    15.3\n"
                "avg    17.0    13.7\nmax    18.5    15.3\n",
                "--metric t");
    assert_equal(sql(CASES), "{\"query\":\"q1\"} {\"query\":\"q2\"}");
}

TEST(a_cell_may_have_a_line_break)
{
    import_text(
        "query,\"master\n(ms)\",\"patched\n(ms)\"\n\"small\njoin\",15.5,12.5\nsort,9.5,8.5\n", "");
    assert_equal(sql(CASES), "{\"query\":\"small join\"} {\"query\":\"sort\"}");
    assert_equal(sql("SELECT line, value FROM results WHERE variant = 'master' AND unit = 'ms' "
                     "ORDER BY line"),
                 "4|15.5 6|9.5");
}

TEST(a_row_of_words_may_stand_over_the_header)
{
    import_text("Details,Values,,\nquery,clients,master,patched\njoin,1,15.5,12.5\n", "--metric t");
    assert_equal(sql("SELECT variant, value FROM results ORDER BY value"),
                 "patched|12.5 master|15.5");
}

TEST(a_space_may_follow_the_comma_after_a_time_of_day)
{
    import_text("time, commit, tps\n2024-01-13 03:00:00, aaa1bcd, 154.5\n"
                "2024-01-14 03:00:00, bbb2cde, 153.5\n",
                "");
    assert_equal(stored("tps"), "154.5 153.5");
}

TEST(json_in_a_fence_is_refused_with_its_lines)
{
    put("a.txt",
        "```json\n{\"variant\": \"head\", \"tps\": 5}\n{\"variant\": \"fix\", \"tps\": 6}\n```\n");
    assert_has(tool_fails(2, "import -e x a.txt"), "--lines 2-3");
    tool("import -e x a.txt --lines 2-3");
    assert_equal(stored("tps"), "5 6");
}

TEST(a_point_beside_whole_numbers_may_group_thousands)
{
    put("a.txt", "clients  master (tps)  patched (tps)\n1        980           1.020\n");
    assert_has(tool_fails(2, "import -e x a.txt"), "--decimal");
    tool("import -e x a.txt --decimal comma");
    assert_equal(sql("SELECT max(value) FROM results"), "1020");
    import_text("variant  tps  latency\nmaster   980  1.020\npatched  990  1.010\n", "");
    assert_equal(stored("latency"), "1.02 1.01");
}
