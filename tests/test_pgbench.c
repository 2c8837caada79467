#include "tests/support/support.h"

#define OLD_HEADER                                                                                 \
    "transaction type: TPC-B (sort of)\nscaling factor: 3\nquery mode: simple\n"                   \
    "number of clients: 2\nnumber of transactions per client: 500\n"
#define OLD_TPS                                                                                    \
    "tps = 410.500000 (including connections establishing)\n"                                      \
    "tps = 412.250000 (excluding connections establishing)\n"

TEST(parameters_become_labels_and_figures_know_their_line)
{
    import_text(pgbench_summary("<builtin: select only>", 4, 2000), "");
    assert_equal(
        sql("SELECT labels, value, source, line FROM results WHERE metric = 'tps'"),
        "{\"clients\":\"4\",\"protocol\":\"simple\",\"scale\":\"10\",\"script\":\"select-only\","
        "\"seconds\":\"10\",\"threads\":\"1\"}|2000|input.txt|13");
    assert_equal(stored("latency"), "2");
}

TEST(the_second_of_two_tps_lines_counts)
{
    import_text(OLD_HEADER "number of transactions actually processed: 1000/1000\n" OLD_TPS, "");
    assert_equal(stored("tps"), "412.25");
    import_text(OLD_TPS OLD_TPS, "");
    assert_equal(stored("tps"), "412.25 412.25");
}

TEST(runs_among_prose_quoting_and_timestamps)
{
    put("one", pgbench_summary("q.sql", 1, 100));
    put("two", pgbench_summary("q.sql", 1, 101));
    import_text(
        sh("echo 'I saw tps = 99 (without initial connection time) before.'; sed 's/^/> > /' one;"
           "echo 'LOG:  duration: 3.5 ms'; sed 's/^/2025-03-01 10:00:00 /' two"),
        "");
    assert_equal(stored("tps"), "100 101");
    assert_equal(sql("SELECT count(DISTINCT labels), count(*) FROM runs"), "1|2");
}

TEST(a_sweep_is_not_pooled)
{
    import_text(
        text_intern("%s%s", pgbench_summary("q.sql", 1, 100), pgbench_summary("q.sql", 8, 700)),
        "");
    assert_equal(
        sql("SELECT labels ->> 'clients', value FROM results WHERE metric = 'tps' ORDER BY 2"),
        "1|100 8|700");
}

TEST(grepped_lines_keep_their_files_apart)
{
    import_text("head_1.log:tps = 100.000000 (without initial connection time)\n"
                "head_2.log:tps = 101.000000 (without initial connection time)\n"
                "fix_1.log:tps = 90.000000 (without initial connection time)\n",
                "");
    assert_equal(sql("SELECT labels ->> 'prefix', count(*) FROM results GROUP BY 1"),
                 "fix|1 head|2");
}

TEST(progress_and_statements)
{
    import_text(
        text_intern("progress: 1750000005.5 s, 10.0 tps, lat 2.000 ms stddev 0.1, 0 failed\n"
                    "progress: 1750000010.5 s, 0.0 tps, lat 0.000 ms stddev NaN, 0 failed\n%s"
                    "statement latencies in milliseconds, failures and retries:\n"
                    "         0.002           0          0 \\set a 1\n"
                    "         1.500           3          7 SELECT 2.5;\n"
                    "3 more runs follow\n",
                    pgbench_summary("q.sql", 1, 100)),
        "");
    assert_equal(sql("SELECT metric, seconds, value FROM series ORDER BY 1, 2"),
                 "latency|5|2 tps|5|10 tps|10|0");
    assert_equal(sql("SELECT metric, value FROM results WHERE metric LIKE 'statement%' ORDER BY 1"),
                 "statement 1: \\set a 1|0.002 statement 2: SELECT 2.5;|1.5");
}

TEST(the_last_statement_needs_no_newline)
{
    import_text(text_intern("%sstatement latencies in milliseconds:\n 1.500 END;",
                            pgbench_summary("q.sql", 1, 100)),
                "");
    assert_equal(stored("statement 1: END;"), "1.5");
}

TEST(script_blocks_are_not_runs)
{
    import_text(text_intern("%sSQL script 1: a.sql\n - weight: 1 (targets 25.0%% of total)\n"
                            " - 250 transactions (25.0%% of total, tps = 25.000000)\n - latency "
                            "average = 9.000 ms\n"
                            "SQL script 2: b.sql\n - weight: 3 (targets 75.0%% of total)\n"
                            " - number of transactions actually processed: 750 (tps = 75.000000)\n",
                            pgbench_summary("multiple scripts", 1, 100)),
                "");
    assert_equal(sql("SELECT labels ->> 'script' FROM runs"), "a.sql@1+b.sql@3");
    assert_equal(stored("tps"), "100");
    assert_equal(stored("latency"), "10");
}

TEST(counts_of_trouble_are_kept)
{
    import_text(
        OLD_HEADER
        "number of transactions actually processed: 900/1000\n"
        "number of failed transactions: 60 (6.000%)\nnumber of transactions retried: 7 (0.7%)\n"
        "total number of retries: 9\nnumber of transactions skipped: 40 (4.000%)\n" OLD_TPS,
        "");
    assert_equal(sql("SELECT metric, value, status FROM results WHERE metric IN ('failed', "
                     "'retried', 'retries', 'skipped') ORDER BY 1"),
                 "failed|60|ok retried|7|ok retries|9|ok skipped|40|ok");
}

TEST(an_aborted_run_is_failed)
{
    const char *summary = pgbench_summary("q.sql", 1, 100);
    assert_has(
        import_text(
            text_intern("%s%spgbench: error: Run was aborted; the above results are incomplete.\n",
                        summary, summary),
            ""),
        "input.txt:14: a failed run");
    assert_equal(sql("SELECT status FROM results WHERE metric = 'tps' ORDER BY line"), "ok failed");
}

TEST(an_abort_shows_without_stderr)
{
    assert_has(
        import_text(OLD_HEADER "number of transactions actually processed: 700/1000\n" OLD_TPS, ""),
        "stopped after 700 of 1000 transactions");
    put("whole", pgbench_summary("q.sql", 1, 100));
    assert_has(import_text(sh("sed 's/processed: 1000/processed: 300/' whole"), ""),
               "stopped after 3.0 of 10 seconds");
    assert_equal(stored("tps"), "");
}

TEST(a_cut_file_keeps_its_complete_runs)
{
    const char *summary = pgbench_summary("q.sql", 1, 123);
    size_t cut = strstr(summary, "3.000000 (") - summary;
    assert_has(import_text(text_intern("%s%.*s", summary, (int)cut, summary), ""), "ends before");
    assert_equal(stored("tps"), "123");
}

TEST(a_garbled_figure_is_refused)
{
    put("bad.log", "starting vacuum...end.\ntps = 12x4.5 (without initial connection time)\n");
    assert_has(tool_fails(2, "import -e x bad.log"), "bad.log:2: could not read the figure");
    g_assert_false(g_file_test("pgverdict.db", G_FILE_TEST_EXISTS));
}

TEST(a_measured_latency_shows_that_some_clients_died)
{
    const char *latencies[][2] = {{"7.990", "ok"}, {"4.500", "failed"}};
    for (size_t i = 0; i < G_N_ELEMENTS(latencies); i++) {
        import_text(text_intern("transaction type: a.sql\nscaling factor: 1\nnumber of clients: 8\n"
                                "duration: 10 s\nnumber of transactions actually processed: 10000\n"
                                "latency average = %s ms\nlatency stddev = 0.5 ms\n"
                                "tps = 1000.000000 (without initial connection time)\n",
                                latencies[i][0]),
                    "");
        assert_equal(sql("SELECT status FROM runs"), latencies[i][1]);
    }
}

TEST(the_latencies_of_statements_and_scripts_show_that_some_clients_died)
{
#define STATEMENTS "statement latencies in milliseconds:\n  0.100  BEGIN;\n"
#define SCRIPT(n, ms)                                                                              \
    "SQL script " #n ": a.sql\n - weight: 1 (targets 50.0% of total)\n"                            \
    " - 5000 transactions (50.0% of total)\n - latency average = " #ms " ms\n"
    const char *trailers[][2] = {
        {STATEMENTS "  7.000  SELECT 1;\n  0.800  END;\n", "ok"},
        {STATEMENTS "  3.000  SELECT 1;\n  0.800  END;\n", "failed"},
        {STATEMENTS "  3.000  SELECT 1;\n", "ok"},
        {SCRIPT(1, 1.000) SCRIPT(2, 14.900), "ok"},
        {SCRIPT(1, 1.000) SCRIPT(2, 7.000), "failed"},
        {SCRIPT(1, 1.000), "ok"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(trailers); i++) {
        import_text(text_intern("%s%s", pgbench_summary("a.sql", 8, 1000), trailers[i][0]), "");
        assert_equal(sql("SELECT status FROM runs"), trailers[i][1]);
    }
}

TEST(no_run_counts_that_may_be_the_one_that_aborted)
{
    put("a.out",
        text_intern("%s%s", pgbench_summary("a.sql", 1, 100), pgbench_summary("a.sql", 1, 90)));
    put("a.err", "pgbench: error: client 0 script 0 aborted in command 1 query 0: ERROR:  no\n");
    tool("import -e x a.out a.err");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "0");
}
