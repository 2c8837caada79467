/* What the columns of a table are taken for, and what is said or refused when that is in doubt. */
#include "tests/support/support.h"

static const char *baseline_of(const char *header)
{
    put("t.csv", text_intern("%s\n10.5,20.5\n11.5,21.5\n", header));
    return json_at(tool("compare t.csv --format json"), "comparisons.0.baseline.variant");
}

TEST(patched_is_never_the_baseline_beside_a_name_for_unpatched)
{
    assert_equal(baseline_of("Patched,Vanilla"), "Vanilla");
    assert_equal(baseline_of("patched,STOCK"), "STOCK");
    assert_equal(baseline_of("with patch,Without Patch"), "Without Patch");
    assert_equal(baseline_of("with_patch,without_patch"), "without_patch");
    assert_equal(baseline_of("stock,master"), "master");
}

/* The account of TEXT that import gives. */
static const char *account_of(const char *text)
{
    return import_text(text, "");
}

static const char *refusal_of(const char *text, const char *options)
{
    put("t.txt", text);
    return tool_fails(2, "import -e x t.txt %s", options);
}

static const char *faulted_lines(const char *text)
{
    put("t.txt", text);
    return json_at(tool("audit t.txt --format json"), "findings.*.line");
}

TEST(a_derived_column_is_known_by_its_arithmetic_and_audited)
{
    static const struct {
        const char *right[3], *wrong;
    } columns[] = {{{"0.80", "0.50", "0.75"}, "0.65"},
                   {{"1.25", "2.00", "1.33"}, "1.50"},
                   {{"-20.0", "-50.0", "-25.0"}, "-35.0"},
                   {{"80.0", "50.0", "75.0"}, "65.0"},
                   {{"24.1", "500.2", "600.2"}, "660.2"}};
    const char *form = "test,master,patched,z\na,120.5,96.4,%s\nb,1000.4,500.2,%s\n"
                       "c,2400.8,1800.6,%s\n";
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        const char *const *cells = columns[i].right;
        const char *right = text_intern(form, cells[0], cells[1], cells[2]);
        const char *wrong = text_intern(form, cells[0], cells[1], columns[i].wrong);
        assert_has(account_of(right), "variants master, patched; label test; metric value; "
                                      "left out as derived: column z");
        assert_equal(faulted_lines(right), "");
        assert_has(account_of(wrong), "variants master, patched; label");
        assert_equal(faulted_lines(wrong), "4");
    }
}

TEST(of_three_columns_that_make_a_ratio_the_odd_one_is_derived)
{
    assert_has(account_of("test,k,gcc,clang\na,1.25,120.5,96.4\nb,2.00,1000.4,500.2\n"),
               "variants gcc, clang; label test;");
    assert_has(account_of("test,gcc,clang,icc\na,1.00,1.01,1.01\nb,1.01,1.02,1.01\n"),
               "variants gcc, clang, icc;");
}

TEST(audit_faults_a_lone_ratio_and_a_remark)
{
    assert_equal(faulted_lines("test  master  patched  speedup\na  100.0  80.0  1.45x\n"), "2");
    assert_equal(faulted_lines("test  master  patched  speedup\na  100.0  80.0  1.25x\n"), "");
    assert_equal(faulted_lines("test  master  patched\na  1520 ms  1210 ms (-20%)\n"
                               "b  1840 ms  1500 ms (-38%)\n"),
                 "3");
}

TEST(audit_does_not_say_that_nothing_agrees)
{
    put("t.txt", "run head fix\n1 10.5 20.5\n2 11.5 21.5\n");
    assert_has(tool("audit t.txt"), "nothing could be checked");
}

TEST(a_leading_column_is_a_label_or_a_side_by_its_figures)
{
    assert_has(account_of("skew,master,patched\n0.01,10.5,8.6\n0.5,690.1,501.5\n"),
               "variants master, patched; label skew;");
    assert_has(account_of("pg16,master,patched\n1041,1050,1060\n1037,1052,1063\n"),
               "variants pg16, master, patched;");
    const char *doubtful = "gb,master,patched\n1.37,210.5,208.6\n22.41,690.1,501.5\n";
    assert_has(refusal_of(doubtful, ""), "column \"gb\" could be a label or a variant");
    assert_has(refusal_of(doubtful, ""), "--pick 'label:gb,*' or --pick 'variant:gb,*'");
    assert_has(import_text(doubtful, "--pick 'label:gb,*'"), "master, patched; label gb;");
    assert_has(import_text(doubtful, "--pick 'variant:gb,*'"), "variants gb, master, patched;");
}

TEST(numbers_that_rise_or_count_or_lack_the_results_unit_are_a_label)
{
    const char *const *tables =
        WORDS("k,gcc,icc\n384,1.25,2.5\n768,2.31,4.1\n1536,4.4,8.9\n",
              "k,gcc,icc\n1,1.1,1.2\n2,2.1,2.3\n", "k,gcc,icc\n10k,10100,9102\n100k,60003,50004\n",
              "k,gcc,icc\n12345,10.1 ms,9.1 ms\n2345,6.1 ms,5.1 ms\n");
    for (; *tables; tables++)
        assert_has(account_of(*tables), "variants gcc, icc; label k;");
}

TEST(a_setting_need_not_be_round)
{
    assert_has(refusal_of("build,skew,tps\nmaster,0.125,10.5\nmaster,0.375,20.5\n"
                          "fix,0.125,11.5\nfix,0.375,22.5\n",
                          ""),
               "column \"skew\" could be a result, or a setting");
    assert_has(account_of("run,gcc,icc\n1,10,11\n2,10,12\n3,12,13\n4,12,13\n"),
               "variants gcc, icc;");
}

TEST(among_many_columns_one_close_ratio_is_chance)
{
    assert_lacks(account_of("test,p,q,r,u,z\na,970.3,410.7,55.13,131.9,2.37\n"), "derived");
    assert_has(account_of("test,p,q,z\na,970.3,410.7,2.36\n"), "derived: column z");
}

TEST(a_number_that_is_no_run_is_a_case_only_beside_a_baseline)
{
    assert_has(account_of("head_8,fix_8,head_16,fix_16\n10.5,11.5,20.5,21.5\n"),
               "variants head, fix; label column;");
    assert_has(account_of("test,gcc_12,gcc_14\na,10.5,11.5\n"),
               "variants gcc_12, gcc_14; label test;");
}

TEST(a_clock_or_a_setting_is_not_a_result)
{
    const char *clock = "Time (s),tps\n0,410.2\n5,420.4\n10,415.6\n";
    assert_has(refusal_of(clock, ""), "t.txt:1: column \"Time (s)\" goes up like a clock");
    assert_has(import_text(clock, "--pick tps"), "metric tps");
    assert_has(account_of("duration,tps\n60,410.2\n60,420.4\n60,415.6\n"),
               "label duration; metric tps");
    assert_has(account_of("time,tps\n101,410.2\n102,420.4\n104,415.6\n"), "metrics time, tps");
    assert_has(refusal_of("tps,spins,build\n10.5,0,master\n10.6,0,master\n9.1,1,fix\n9.2,1,fix\n"
                          "11.1,16,fix\n11.3,16,fix\n",
                          ""),
               "column \"spins\" could be a result, or a setting");
}

TEST(metric_that_names_a_column_means_that_column)
{
    import_text("build,rows,ms\nmaster,100,1.5\nfix,120,1.7\n", "--metric rows");
    assert_equal(stored("rows"), "100 120");
    const char *varying = "variant,value,span\nhead,71,12.5\nhead,908,12.7\n";
    assert_has(refusal_of(varying, "--metric span"), "t.txt:3: --metric names the column \"span\"");
    import_text(varying, "--metric span --pick 'value=-,*'");
    assert_equal(stored("span"), "12.5 12.7");
    import_text("variant,value,span\nhead,71,60\nhead,908,60\n", "--metric span");
    assert_equal(stored("span"), "71 908");
}

TEST(the_nearest_unit_beats_a_word_further_off)
{
    const char *table = "size  master  patched\nsmall  12.5  9.1\n";
    import_text(text_intern("TPS is unchanged. Seconds taken:\n\n%s", table), "");
    assert_equal(stored("time"), "12500 9100");
    assert_has(account_of(text_intern("TPS is unchanged.\nRecovery time:\n%s", table)),
               "metric time");
    assert_lacks(account_of(text_intern("TPS is unchanged.\nWAL (MB):\n%s", table)), "tps");
    assert_lacks(account_of("TPS:\nsize  master  patched\nsmall  12 MB/s  9 MB/s\n"), "tps");
    import_text(text_intern("TPS (thousands):\n%s", table), "");
    assert_equal(stored("tps"), "12500 9100");
    import_text(text_intern("TPS, with rows in millions:\n%s", table), "");
    assert_equal(stored("tps"), "12.5 9.1");
}

TEST(headings_over_tables_name_their_sides)
{
    const char *form = "%s\n\nclients tps\n1 110\n8 750\n\n%s\n\nclients tps\n1 100\n8 700\n";
    assert_has(account_of(text_intern(form, "Results with the patch:", "Without the patch:")),
               "variants with patch, Without patch; label clients;");
    assert_has(account_of(text_intern(form, "## Patched\nTPS:", "## master (4f1a2bc)\nTPS:")),
               "variants Patched, master; label clients;");
}

TEST(columns_are_picked_and_renamed_by_title)
{
    const char *study = "id,build,c,value,ms\n7,a,8,1,10.5\n9,b,8,2,11.5\n";
    import_text(study, "--pick build=variant,c=clients,ms=value --unit ms");
    assert_equal(sql("SELECT variant, labels, metric, value FROM results ORDER BY line"),
                 "a|{\"clients\":\"8\"}|time|10.5 b|{\"clients\":\"8\"}|time|11.5");
    assert_has(import_text(study, "--pick build=variant,ms=latency"), "a, b; metric latency");
    assert_has(refusal_of(study, "--pick biuld,value"), "\"build\"");
    assert_has(import_text("TPS:\n\nrun head v1 v2\n1 10.5 20.5 30.5\n", "--pick run,head,v2=fix"),
               "variants head, fix;");
}

TEST(a_row_of_a_history_is_a_revision)
{
    assert_has(account_of("time,commit,metric1,metric2\n"
                          "2024.01.01 3:00:00 +0100,aaa1,154023,10.43\n"
                          "2024.01.01 9:00:00 +0100,aaa2,138455,10.23\n"
                          "2024.01.02 3:00:00 +0100,aaa2,143112,10.29\n"),
               "a revision a row; metrics metric1, metric2");
    assert_equal(sql("SELECT revision, commit_id FROM results WHERE metric = 'metric1' ORDER BY 1"),
                 "2024-01-01T02:00:00Z|aaa1 2024-01-01T08:00:00Z|aaa2 2024-01-02T02:00:00Z|aaa2");
}

TEST(small_counters_are_not_derived_from_each_other)
{
    assert_lacks(account_of("tps,load,steal,idle\n70.5,4.61,4,0\n71.5,4.20,4,0\n72.5,3.90,5,1\n"
                            "70.1,2.10,0,2\n"),
                 "derived");
}

TEST(a_side_with_two_metrics_is_in_no_doubt)
{
    assert_has(account_of("clients,master tps,master latency,fix tps,fix latency\n"
                          "1,1050,0.952,1060,0.943\n8,8020,0.997,8410,0.951\n"),
               "variants master, fix; label clients; metrics tps, latency");
}

TEST(the_keys_of_records_are_picked_like_columns)
{
    const char *records = "{\"id\": 7, \"git\": {\"ref\": \"a\"}, \"value\": 1, \"took\": 10.5}\n"
                          "{\"id\": 9, \"git\": {\"ref\": \"b\"}, \"value\": 2, \"took\": 11.5}\n";
    import_text(records, "--pick git.ref=variant,took=value");
    assert_equal(sql("SELECT variant, labels, value FROM results ORDER BY line"),
                 "a|{}|10.5 b|{}|11.5");
    assert_has(import_text(records, "--pick git.ref=variant,took"), "variants a, b; metric took");
}

TEST(a_history_may_have_round_figures_a_branch_and_unix_times)
{
    assert_has(account_of("time,commit,ops,latency,branch\n1704067200,aaa1,1500,10.4,main\n"
                          "1704153600,aaa2,1600,10.2,main\n"),
               "a revision a row; variant main; metrics ops, latency");
    assert_equal(sql("SELECT DISTINCT revision FROM results ORDER BY 1"),
                 "2024-01-01T00:00:00Z 2024-01-02T00:00:00Z");
}

TEST(settings_and_clocks_of_other_shapes)
{
    assert_has(
        refusal_of("build,tps,mem\nmaster,10.5,4\nmaster,12.5,64\nfix,9.5,4\nfix,13.5,64\n", ""),
        "column \"mem\"");
    assert_has(refusal_of("tps,mem\n10.5,4\n10.6,4\n10.7,4\n12.5,64\n12.6,64\n", ""),
               "column \"mem\"");
    assert_has(refusal_of("time,tps\n10:00:00,410.2\n10:00:05,420.4\n10:00:10,415.6\n", ""),
               "clock");
    assert_has(account_of("time,master,fix\n10,410.2,420.1\n20,420.4,431.1\n30,415.6,419.9\n"),
               "variants master, fix; label time;");
    assert_has(account_of("share,master,fix\n0.25,1.05,0.96\n0.50,1.52,1.41\n"), "label share;");
    assert_has(account_of("clients,master,fix,z\n1,1050,1060,1.01\n"), "derived: column z");
    assert_lacks(
        account_of("TPS did not move. How long recovery takes:\n\nq  master  fix\na  1.5  1.2\n"),
        "tps");
}

TEST(a_remark_in_a_sides_heading_keeps_cases_apart)
{
    import_text("Master (8 clients):\nrun tps\n1 10.5\n\nPatched (16 clients):\nrun tps\n1 20.5\n\n"
                "Patched (8 clients):\nrun tps\n1 11.5\n",
                "");
    assert_equal(sql("SELECT variant, json_extract(labels, '$.table') FROM results ORDER BY line"),
                 "Master|8 clients Patched|16 clients Patched|8 clients");
}

TEST(an_exponent_is_not_a_figures_last_digit)
{
    assert_has(
        account_of("clients,master,fix,z\n1,1.0505E+03,1060.2,1.01\n8,8.0201E+03,8410.7,1.05\n"),
        "derived: column z");
}

TEST(the_patches_of_a_series_are_not_runs_of_one_variant)
{
    assert_has(account_of("clients HEAD v3-0001 v3-0002\n1 41.2 35.9 30.1\n8 81.9 76.3 69.8\n"),
               "variants HEAD, v3-0001, v3-0002");
}

TEST(a_row_that_is_taken_for_a_summary_is_named)
{
    assert_has(account_of("query,head,patched\ncount,10.5,9.5\nq3,3.5,2.5\nsum,14.0,12.0\n"),
               "left out as a summary: row sum");
}

TEST(a_record_neither_sums_up_others_nor_takes_their_labels)
{
    import_text("{\"query\":\"sum\",\"head\":10.5,\"patched\":9.5}\n"
                "{\"head\":20.5,\"patched\":19.5}\n",
                "");
    assert_equal(sql("SELECT labels FROM results WHERE variant = 'head' ORDER BY line"),
                 "{\"query\":\"sum\"} {}");
}

TEST(a_servers_json_log_is_not_a_table)
{
    put("log.json", "{\"timestamp\":\"2025-07-09 10:00:00.000 UTC\",\"pid\":7,"
                    "\"error_severity\":\"LOG\",\"message\":\"ready\"}\n");
    assert_has(tool_fails(2, "import -e x log.json"), "--log-count");
}

TEST(a_column_of_another_quantity_is_no_side)
{
    assert_has(account_of("docs,old,new,recall\n500,10.9ms,11.2ms,0.95\n"),
               "variants old, new; label docs; metrics time, recall");
    assert_has(refusal_of("docs,flat,ivf,recall\n500,10.9ms,11.2ms,0.95\n", ""),
               "the columns beside \"recall\" could be metrics too, or variants");
}

TEST(figures_are_no_labels_and_settings_no_sides)
{
    assert_has(account_of("| test | gcc | icc |\n| a | 4.3 ms | 3.4 ms: 1.25x faster (-20%) |\n"),
               "variants gcc, icc; label test;");
    assert_has(refusal_of("| test | gcc | icc |\n| a | 4.3 ms | 3.4 ms or so |\n", ""),
               "could not read");
    assert_has(account_of("| Method | Inserts | PgVersion | Mean | Error | Median |\n| copy | 1 | "
                          "14.9 | 28.5 us | 2.1 us | 26.8 us |\n"),
               "; metric time; left out as derived: columns Error, Median");
    assert_has(account_of("| test | old | new | |\n| a | 4 ms | 2 ms | 2x faster |\n"),
               "variants old, new; label test;");
}

TEST(a_word_in_a_title_does_not_outweigh_the_table)
{
    assert_has(account_of("test,main (1.2),v2 (1.3)\na,2.5,2.2\n"),
               "variants main (1.2), v2 (1.3); label test;");
    assert_has(account_of("build,load,disk\non,11.5 ms,106 MB\n"),
               "label build; metrics load, disk");
    assert_has(account_of("step,threshold-gate,this commit\nload,47.7 s,3.5 s\n"),
               "variants threshold-gate, this commit; label step;");
    assert_has(account_of("rows,index time,scan\n10,1.45,0.03\n"),
               "label rows; metrics index time, scan");
    assert_has(account_of("test,default (1000),always\na,97.5,95.5\n"),
               "variants default (1000), always; label test;");
    assert_has(account_of("terms,p50 (ms),p99 (ms)\n7,1.5,2.5\n8+,1.7,2.9\n"),
               "label terms; metrics p50, p99");
}

TEST(words_under_run_are_cases_unless_they_count)
{
    import_text("| Run | master | patched |\n| cold | 90 ms | 80 ms |\n| warm | 9 ms | 8 ms |\n",
                "");
    assert_equal(sql("SELECT count(DISTINCT labels) FROM results"), "2");
    import_text("| Run | master | patched |\n| first | 9 ms | 8 ms |\n| second | 8 ms | 7 ms |\n",
                "");
    assert_equal(sql("SELECT count(DISTINCT labels) FROM results"), "1");
}

TEST(a_row_for_the_master_branch_is_a_side)
{
    assert_has(account_of("| Time | small | large |\n| Master branch | 1.5 | 9.5 |\n"
                          "| Radix branch | 1.2 | 7.5 |\n"),
               "variants Master branch, Radix branch");
}

TEST(the_title_over_the_sides_tells_two_tables_apart)
{
    import_text("| Scan | small | large |\n| master | 1.5 | 9.5 |\n| patched | 1.2 | 7.5 |\n\n"
                "| Sort | small | large |\n| master | 2.5 | 8.5 |\n| patched | 2.2 | 6.5 |\n",
                "");
    assert_equal(sql("SELECT DISTINCT labels ->> 'table' FROM results ORDER BY 1"), "Scan Sort");
}

TEST(json_among_other_text_is_no_list)
{
    assert_has(refusal_of("```\n[{\n \"variant\": \"head\",\n \"tps\": 100.5\n}, {\n"
                          " \"variant\": \"patched\",\n \"tps\": 110.5\n}]\n```\n",
                          ""),
               "no part of JSON");
}
