#include "support/support.h"

/* One client's transactions, of 2 ms each, every 10 ms. */
static void put_log(const char *path, int client, int count, int start)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "%d %d 2000 0 %d %d\n", client, i,
                               1750000000 + start + i / 100, i % 100 * 10000);
    put(path, text->str);
}

static double figure(const char *metric)
{
    return g_ascii_strtod(stored(metric), NULL);
}

TEST(thread_files_are_one_run_that_may_grow)
{
    put_log("log.4711", 0, 500, 0);
    put_log("log.4711.1", 1, 500, 0);
    sh("gzip <log.4711.1 >log.4711.1.gz");
    for (int i = 0; i < 2; i++)
        tool("import -e x log.4711 log.4711.1.gz log.4711.1");
    assert_near(figure("processed"), 1000, 0);
    put_log("log.4711", 0, 600, 0);
    tool("import -e x log.4711 log.4711.1.gz");
    assert_equal(sql("SELECT count(*) FROM runs"), "1");
    assert_near(figure("processed"), 1100, 0);
}

TEST(a_long_log_is_read_to_the_line)
{
    put_log("log.4711", 0, 150000, 0);
    tool("import -e x log.4711");
    assert_near(figure("processed"), 150000, 0);
    sh("sed '20000s/ 2000 /  /' log.4711 >bad.4711");
    assert_has(tool_fails(2, "import -e x bad.4711"), "bad.4711:20000");
}

TEST(logs_are_named_by_their_prefix)
{
    put_log("head.4711", 0, 500, 0);
    put_log("head.4711.1", 1, 500, 0);
    put_log("patched.54711", 0, 500, 60);
    const char *options[] = {"", "--pattern '{variant}'", "--pattern '{variant}.*'"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        assert_near(json_number_at(tool("compare head.* patched.* --format json %s", options[i]),
                                   "comparisons.0.baseline.median"),
                    200, 0.01);
}

TEST(a_log_joins_its_summary)
{
    put("summary.txt", pgbench_summary("a.sql", 1, 100));
    put_log("pgbench_log.4711", 0, 1000, 0);
    tool("import -e x summary.txt pgbench_log.4711");
    assert_equal(sql("SELECT count(*) FROM runs"), "1");
    assert_near(figure("tps"), 100, 1e-9);
    assert_near(figure("latency_p99"), 2, 0.01);
}

TEST(a_log_without_a_certain_summary_does_not_count)
{
    put("a.txt", pgbench_summary("a.sql", 1, 100));
    put("b.txt", pgbench_summary("b.sql", 1, 100));
    put_log("log.4711", 0, 1000, 0);
    assert_has(shell("pgverdict import -e x a.txt b.txt log.4711").err, "log.4711 is excluded");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "2");
}

TEST(logs_of_different_times_are_not_threads)
{
    put_log("scale.100.7", 0, 100, 0);
    put_log("scale.100.9", 0, 100, 600);
    assert_has(tool_fails(2, "import -e x scale.*"), "at another time");
}

TEST(a_last_line_counts_if_it_is_evidently_whole)
{
    import_text("0 1 900 0 1750000000 1000\n0 2 900 0 1750000000 201000", "");
    assert_near(figure("processed"), 2, 0);
    assert_has(import_text("0 1 900 0 1750000000 1000\n0 2 900 0 1750000000 201", ""), "left out");
}

TEST(an_interval_that_only_one_thread_wrote_gives_no_rate)
{
    put("agg.4711",
        "1750000000 5 50 500 10 10\n1750000001 10 100 1000 10 10\n1750000002 10 100 1000 10 10\n");
    put("agg.4711.1", "1750000000 5 50 500 10 10\n1750000001 10 100 1000 10 10\n");
    tool("import -e x agg.*");
    assert_near(figure("tps"), 20, 1e-9);
}

TEST(server_logs_give_counts_and_intervals)
{
    const char *lines[][2] = {
        {" UTC [7] LOG:  ", ""},
        {" UTC,,,7,,6800.7,1,,2025-01-01 10:00:00 UTC,,0,LOG,00000,\"",
         "\",,,,,,,,,\"\",\"checkpointer\",,0"},
        {" UTC\",\"pid\":7,\"error_severity\":\"LOG\",\"message\":\"", "\"}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        const char *start = i == 2 ? "{\"timestamp\":\"" : "";
        const char *log =
            text_intern("%s2025-01-01 10:00:00.000%scheckpoint starting%s\n"
                        "%s2025-01-01 10:00:01.500%scheckpoint complete%s\n",
                        start, lines[i][0], lines[i][1], start, lines[i][0], lines[i][1]);
        import_text(log, "--log-count 'checkpoint [sc]'");
        assert_near(figure("count"), 2, 0);
        import_text(log, "--log-from starting --log-to complete");
        assert_near(figure("time"), 1500, 0);
    }
}

/* A second space sends every line the careful way. */
TEST(the_quick_way_gives_the_figures_of_the_careful_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int extras = 0; extras <= 2; extras++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 40000; i++) {
            int clients = 1 + i / 300, digits = g_rand_int_range(random, 1, 31);
            g_string_append_printf(text, "%d %d ", g_rand_int_range(random, 0, clients), i / 200);
            if (i % 997 == 996)
                g_string_append(text, "failed");
            else
                g_string_append_printf(text, "%d", g_rand_int_range(random, 0, 1 << digits));
            g_string_append_printf(text, " %d %d %d", i % 11, 1752000098 + (i + i % 3) / 5000,
                                   g_rand_int_range(random, 0, 1000000) >> i % 20);
            for (int k = 0; k < extras; k++)
                g_string_append_printf(text, " %d", g_rand_int_range(random, 0, 1 << i % 12));
            g_string_append(text, i % 1009 ? "\n" : "\n\n");
        }
        put("quick.1", text->str);
        sh("sed 's/ /  /' quick.1 >careful.1; rm -f pgverdict.db");
        tool("import -e quick quick.1 --seventh-column lag");
        tool("import -e careful careful.1 --seventh-column lag");
        for (const char *const *view = WORDS("results", "series"); *view; view++) {
            const char *query = text_intern(
                "SELECT metric, value FROM %s WHERE experiment = '%%s' ORDER BY 1, 2", *view);
            assert_has(sql(text_intern(query, "quick")), "latency|");
            assert_equal(sql(text_intern(query, "quick")), sql(text_intern(query, "careful")));
        }
    }
}
