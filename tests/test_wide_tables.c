#include "tests/support/support.h"

static const char *read_as(const char *text, const char *options)
{
    import_text(text, options);
    return sql("SELECT variant, replace(replace(labels, '\"', ''), '{}', ''), node, metric, "
               "group_concat(value + 0.0, ',') "
               "FROM (SELECT * FROM results ORDER BY line, value) GROUP BY 2, 3, 4, 1");
}

#define TWO_SIDES "head|||value|10.5,11.5 patched|||value|20.5,21.5"

TEST(every_way_of_drawing_a_table)
{
    const char *const *forms =
        WORDS("run,head,patched\n1,10.5,20.5\n2,11.5,21.5\nmedian,11,21\n",
              "Results for v2;;\n;;\nrun;head;patched\n1;10,5;20,5\n;;\n2;11,5;21,5\navg;11;21\n",
              "head\tpatched\n10.5\t20.5\n11.5\t21.5\n",
              "| run | head | **patched** | diff |\n|--:|--:|--:|--:|\n| 1 | 10.5 | 20.5 | +95% "
              "|\n| 2 | 11.5 | **21.5** | +87% |\n",
              " run | head | patched \n-----+------+---------\n   1 | 10.5 |    20.5\n   2 | 11.5 "
              "|    21.5\n(2 rows)\n",
              "      head   patched\nrun1  10.5   20.5\nrun2  11.5   21.5\n",
              "> > #run head\n> > patched\n> > 1 10.5 20.5\n> > 2 11.5 21.5\n> > regression "
              "+91%\n> > Looks fine to me, 2 runs.\n",
              "variant,run1,run2,median\nhead,10.5,11.5,11\npatched,20.5,21.5,21\n",
              "run 1 2\nhead 10.5 11.5\npatched 20.5 21.5\n",
              "patched,head,run\n20.5,10.5,1\n21.5,11.5,2\n",
              "head,,patched,\nrun1,run2,run1,run2\n10.5,11.5,20.5,21.5\n",
              "head_1,head_2,patched_1,patched_2\n10.5,11.5,20.5,21.5\n",
              "| variant | value |\n|---|---|\n| head | 10.5 |\n| head | 11.5 |\n| patched | 20.5 "
              "|\n| patched | 21.5 |\n");
    for (; *forms; forms++)
        if (!text_equal(read_as(*forms, ""), TWO_SIDES))
            g_error("%s\nwas read as %s", *forms, read_as(*forms, ""));
}

TEST(client_counts_down_or_across)
{
    const char *wanted = "head|{clients:1}||tps|100.0 patched|{clients:1}||tps|110.0 "
                         "head|{clients:8}||tps|700.0 patched|{clients:8}||tps|750.0";
    assert_equal(read_as("TPS:\nclients head patched\n1 100 110\n8 700 750\n", ""), wanted);
    assert_equal(read_as("clients,1,8\nhead,100,700\npatched,110,750\n", "--metric tps"), wanted);
    assert_equal(
        read_as("HEAD:\nclients tps\n1 100\n8 700\n\npatched:\nclients tps\n1 110\n8 750\n", ""),
        "HEAD|{clients:1}||tps|100.0 patched|{clients:1}||tps|110.0 HEAD|{clients:8}||tps|700.0 "
        "patched|{clients:8}||tps|750.0");
}

TEST(titles_hold_the_node_metric_and_unit)
{
    assert_equal(
        read_as("run pgHead_Node1_TPS fix_Node1_TPS pgHead_Node2_TPS fix_Node2_TPS\n1 1 2 3 4\n",
                ""),
        "fix||node1|tps|2.0 pgHead||node1|tps|1.0 fix||node2|tps|4.0 pgHead||node2|tps|3.0");
    assert_equal(sql("SELECT count(DISTINCT run_id) FROM results"), "2");
    assert_equal(read_as("query head (s) head + patch (s)\nq1 1.5 2min 3sec\n", ""),
                 "head|{query:q1}||time|1500.0 head + patch|{query:q1}||time|123000.0");
    assert_equal(read_as("build,tps,latency (ms)\nmaster,100,2.5\nv2,110,2.25\n", ""),
                 "master|||latency|2.5 v2|||latency|2.25 master|||tps|100.0 v2|||tps|110.0");
}

TEST(units_below_the_titles_and_labels_at_the_end)
{
    assert_equal(read_as("head,fix,clients\ns,s,\n1.5,2,8\n", ""),
                 "fix|{clients:8}||time|2000.0 head|{clients:8}||time|1500.0");
    assert_equal(read_as("9.6 1 52\n", "--columns version,parts,value"),
                 "default|{parts:1,version:9.6}||value|52.0");
}

TEST(headings_name_the_cases)
{
    assert_equal(read_as("TPS on two workloads.\n\nReads\n=====\nResults:\nOn publisher:\n#run "
                         "head fix\n1 1 2\n\n"
                         "Writes\n======\nResults:\nOn publisher:\n#run HEAD fix\n1 3 4\n",
                         ""),
                 "fix|{section:Reads}|publisher|tps|2.0 head|{section:Reads}|publisher|tps|1.0 "
                 "fix|{section:Writes}|publisher|tps|4.0 head|{section:Writes}|publisher|tps|3.0");
}

TEST(two_tables_are_never_pooled)
{
    assert_has(
        read_as("With 8 clients:\nrun head fix\n1 1 2\n\nWith 16 clients:\nrun head fix\n1 3 4\n",
                ""),
        "head|{table:With 16 clients}||value|3.0");
    assert_has(read_as("run head fix\n1 1 2\n\nrun head fix\n1 3 4\n", ""),
               "head|{table:line 4}||value|3.0");
}

TEST(a_table_without_a_header_needs_its_columns)
{
    put("t.txt", "9.6 ro 1 100.5 0.25\n9.6 ro 2 101.5 0.26\n10 ro 1 200.5 0.12\n");
    assert_has(tool_fails(2, "import -e x t.txt"), "--columns");
    assert_equal(read_as(get("t.txt"), "--columns variant,workload,run,tps,-"),
                 "10|{workload:ro}||tps|200.5 9.6|{workload:ro}||tps|100.5,101.5");
    put("u.csv", "12;x86;O0;copy;545.8\n12;x86;O0;alter;119.2\n");
    assert_has(tool_fails(2, "import -e x u.csv"), "--columns");
    assert_has(import_text("a;1.5\nb;\n", "--columns step,value"), "input.txt:2: no value");
}

TEST(a_slip_is_refused_by_line)
{
    put("t.txt", "run head fix\n1 10.5 20.5\n2 11.5\n3 12.5 22.5\n");
    assert_has(tool_fails(2, "compare t.txt"), "t.txt:3: the row has 2 cells");
    put("t.txt", "run,head,fix\n1,10.5,20.5\n2,11.5,2O.5\n3,12.5,22.5\n");
    assert_has(tool_fails(2, "compare t.txt"), "t.txt:3: could not read");
    put("t.txt", "run head fix\n1 1,234 1,250\n2 1,240 1,260\n");
    assert_has(tool_fails(2, "compare t.txt"), "--decimal");
}

TEST(our_own_report_reads_back)
{
    tool("import -e r $SOURCE/sample-data/mails/row-filters.csv");
    put("mail.txt", tool("report -e r"));
    assert_equal(json_at(tool("audit mail.txt --format json"), "findings"), "[]");
}

TEST(a_heading_that_ends_in_a_number_is_no_row)
{
    put("t.txt", "Test 1: load 1\n\nrun head fix\n1 10.5 20.5\n2 11.5 21.5\n\nTest 2: load "
                 "2\n\nrun head fix\n1 30.5 40.5\n2 31.5 41.5\n");
    assert_equal(json_at(tool("compare t.txt --format json"), "comparisons.*.baseline.n"), "2 2");
}

TEST(a_table_that_is_left_out_as_a_repeat_is_named)
{
    const char *table = "Run head patched\n1 10.5 11.5\n2 10.25 11.75\n";
    put("mail.txt", text_intern("Test 1\n\n%s\nTest 2\n\n%s", table, table));
    assert_has(tool("import -e x mail.txt --metric tps 2>&1"),
               "left out as a repeat: the table at line 9");
}
