#include "tests/support/support.h"

static const char *refusal(const char *text)
{
    put("t.csv", text);
    return tool_fails(2, "import -e x t.csv");
}

TEST(columns_mean_what_they_say)
{
    import_text("revision,date,variant,commit,machine,round,status,node,metric,unit,better,source,"
                "line,value,size\n"
                "v1,2025-02-03,head,abc,m1,2,excluded,pub,wal,kB,lower,a.log,7,12.5,big\n",
                "");
    assert_equal(
        sql("SELECT revision, date, variant, commit_id, machine, labels, round, status, node, "
            "metric, "
            "unit, better, value, source, line FROM results"),
        "v1|2025-02-03|head|abc|m1|{\"size\":\"big\"}|2|excluded|pub|wal|kB|lower|12.5|a.log|7");
}

TEST(rows_with_one_run_number_are_one_run)
{
    import_text("run,node,value\n1,a,1\n1,b,2\n2,a,3\nmedian,a,2\n", "");
    assert_equal(sql("SELECT count(*), count(DISTINCT run_id) FROM results"), "3|2");
    assert_has(refusal("run,value\n1,5\n1,6\n"), "t.csv:3: metric \"value\" is recorded twice");
}

TEST(durations_are_stored_in_ms)
{
    import_text("metric,unit,value\napply,,2min 42sec 579ms\napply,s,1.5\n", "");
    assert_equal(sql("SELECT value, unit, better FROM results ORDER BY line"),
                 "162579|ms|lower 1500|ms|lower");
    assert_has(refusal("value\n2min 3sec\n2min 33sec 477min\n"), "t.csv:3: could not read");
    assert_has(refusal("metric,value\napply,2min\napply,130\n"), "t.csv:3:");
}

TEST(a_direction_is_never_guessed)
{
    assert_has(import_text("metric,value\nscore,1\n", ""), "--better score=higher");
    assert_equal(sql("SELECT better FROM results"), "neither");
    tool("import -e x input.txt --better higher");
    assert_equal(sql("SELECT better FROM results"), "higher");
}

TEST(as_spreadsheets_save_them)
{
    import_text(
        "sep=;\nNight one;;\n;;\n Variant ; Value ;\nhead;1.234,5;\n\"head\";\"987,25\"\n;;\n", "");
    assert_equal(stored("value"), "1234.5 987.25");
    import_text("case,value\n'=1+1,1\n\"two\nlines\",2\nlast,3\n", "");
    assert_equal(sql("SELECT labels ->> 'case', line FROM results ORDER BY line"),
                 "=1+1|2 two\nlines|3 last|5");
}

TEST(an_ambiguous_mark_names_its_option)
{
    assert_has(refusal("value\n1,234\n2,345\n"), "--decimal");
    tool("import -e x t.csv --decimal comma");
    assert_equal(stored("value"), "1.234 2.345");
    assert_has(refusal("a;value\nx;1.5\nx;2,5\n"), "t.csv:3: \"2,5\" has a decimal comma");
}

TEST(broken_rows_are_refused_by_line)
{
    assert_has(refusal("a,value\nx,1\nx,2,5\n"), "t.csv:3: the row has 3 cells");
    assert_has(refusal("a,value\nx,1\n\"x,2\nx,3\n"), "t.csv:3: a double quote is never closed");
    assert_has(refusal("a,value\nx,12O\nx,1\n"), "t.csv:");
    assert_has(refusal("date,value\n01/02/2025,1\n"), "t.csv:2:");
    assert_has(refusal("a,A,value\n1,2,3\n"), "two columns");
}

TEST(rows_without_a_value_are_pointed_out)
{
    assert_has(import_text("a,value\nx,1\nx,\nx,N/A\n", ""),
               "input.txt:3: no value in this row and 1 more");
}

TEST(bare_numbers)
{
    import_text("# night one\n100.5\n\n101\n", "--metric tps");
    assert_equal(sql("SELECT value, line, better FROM results ORDER BY 2"),
                 "100.5|2|higher 101|4|higher");
    assert_has(refusal("1\n2\nthree\n4\n"), "t.csv:3:");
}

TEST(a_total_is_not_a_run_but_a_query_called_sum_is)
{
    assert_has(import_text("query,run,node,value\nsum,1,a,5\nsum,2,a,6\nTotal,3,,11\n", ""),
               "input.txt:4:");
    assert_equal(stored("value"), "5 6");
}
