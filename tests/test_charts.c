#include "tests/support/support.h"

static void assert_chart(const char *kind, const char *options)
{
    assert_equal(tool("plot %s %s -o c.png", kind, options), "c.gp\nc.png\n");
    assert_has(sh("head -c 4 c.png"), "PNG");
    assert_golden(text_intern("chart-%s.gp", kind), get("c.gp"));
    tool("plot %s %s -o c.svg", kind, options);
    assert_has(get("c.svg"), "</svg>");
    g_assert_null(strchr(tool("plot %s %s", kind, options), '\f'));
}

static void import_mail(const char *name)
{
    tool("import -e x $SOURCE/sample-data/mails/%s.csv", name);
}

/* A log of pgbench -l with ten transactions a second, for five seconds. */
static void put_log(const char *path, int latency)
{
    g_autoptr(GString) log = g_string_new(NULL);
    for (int i = 0; i < 50; i++)
        g_string_append_printf(log, "0 %d %d 0 %d %d\n", i + 1, latency + i * i,
                               1700000000 + i / 10, i % 10 * 100000 + 50000);
    put(path, log->str);
}

TEST(comparisons)
{
    import_mail("distributed-writes");
    assert_chart("changes", "-e x");
    assert_chart("sweep", "-e x --where node=node1");
    assert_chart("runs", "-e x --where node=node1");
    assert_golden("chart-changes.txt", tool("plot -e x"));
    assert_equal(tool("plot sweep -e x -o s.svg"), "s-1.gp\ns-1.svg\ns-2.gp\ns-2.svg\n");
}

TEST(huge_factors)
{
    import_mail("slot-sync");
    assert_golden("chart-factors.txt", tool("plot -e x"));
    tool("plot -e x --baseline v3 -o c.svg");
    assert_has(get("c.svg"), "12507 times faster");
    assert_has(get("c.svg"), ">10x faster<");
    assert_has(get("c.svg"), "with one run a side");
    assert_lacks(get("c.svg"), "too-few-runs");
}

TEST(logs)
{
    put_log("head.log", 1000);
    put_log("patched.log", 1500);
    tool("import -e x head=head.log patched=patched.log");
    assert_chart("time", "-e x");
    assert_chart("percentiles", "-e x");
    assert_chart("cdf", "-e x --metric latency");
}

TEST(one_variant)
{
    put_log("head.log", 1000);
    tool("import -e x head=head.log");
    for (const char *const *kind = WORDS("runs", "time", "percentiles", "cdf"); *kind; kind++)
        assert_has(tool("plot %s -e x", *kind), "head");
    assert_has(tool_fails(2, "plot -e x"), "nothing to compare");
}

TEST(what_is_missing_is_named)
{
    import_mail("row-filters");
    assert_has(tool_fails(2, "plot sweep -e x"), "numeric label");
    assert_has(tool_fails(2, "plot time -e x"), "series");
    assert_has(tool_fails(2, "plot percentiles -e x"), "percentiles");
    assert_has(tool_fails(2, "plot cdf -e x"), "series");
    assert_has(tool_fails(2, "plot swep -e x"), "sweep");
    assert_has(tool_fails(2, "plot -e x -o c.pdf"), ".png or .svg");
}

TEST(labels_stay_text)
{
    const char *const *labels =
        WORDS("`touch ran`", "'; system 'touch ran", "\"\nsystem \"touch ran", "a|b %d @e \\1",
              "END", "\x1b]0;title\a");
    put_log("head.log", 1000);
    put_log("patched.log", 1500);
    put_log("head-2.log", 1100);
    put_log("patched-2.log", 1600);
    g_autoptr(GString) all = g_string_new(NULL);
    for (; *labels; labels++)
        g_string_append(all, *labels);
    g_autofree char *label = text_shell_word(text_intern("case=%s", all->str));
    tool("import -e x --label %s --label n=1 head=head.log '`touch ran`=patched.log'", label);
    tool("import -e x --label %s --label n=2 head=head-2.log '`touch ran`=patched-2.log'", label);
    put_log("head-3.log", 1200);
    put_log("patched-3.log", 1700);
    tool("import -e x --label case=END --label n=1 head=head-3.log '`touch ran`=patched-3.log'");
    for (const char *const *kind =
             WORDS("changes", "heatmap", "sweep", "runs", "time", "percentiles", "cdf");
         *kind; kind++) {
        assert_equal(tool_fails(0, "plot %s -e x -o c.svg", *kind), "");
        g_assert_null(strchr(tool("plot %s -e x", *kind), '\x1b'));
    }
    g_assert_false(g_file_test("ran", G_FILE_TEST_EXISTS));
}

TEST(a_distribution_is_of_the_transactions_or_of_a_series)
{
    put_log("head.log", 1000);
    put_log("patched.log", 5000);
    tool("import -e x head=head.log patched=patched.log");
    tool("report -e x -o out");
    /* The 25th of 50 latencies is 1000 + 24 * 24 microseconds. A bundle keeps them. */
    tool("import --db copy.db out/*.tar.gz");
    tool("plot cdf --db copy.db -e x --metric latency -o c.svg");
    assert_has(get("c.gp"), "\n1.5775 50\n");
    assert_has(get("out/x.md"), "x-cdf-latency.png");

    tool("import -e y \"$SOURCE/sample-data/logs\" --pattern '{clients}/{variant}_{run}.log'");
    tool("plot cdf -e y --metric tps --where clients=1 -o c.svg");
    assert_has(get("c.svg"), "Distribution of TPS");
    assert_has(get("c.gp"), "\n5707.1 0\n5707.1 33.33333\n6255.2 33.33333\n");
}

TEST(twenty_variants_are_told_apart)
{
    for (int clients = 1; clients <= 2; clients++)
        for (int variant = 0; variant < 20; variant++)
            put_log(
                text_intern("%d_%s.log", clients, variant ? text_intern("v%d", variant) : "head"),
                1000 * clients + 50 * variant);
    tool("import -e x --pattern '{clients}_{variant}.log' *.log");
    for (const char *const *kind = WORDS("sweep", "percentiles --where clients=1"); *kind; kind++) {
        tool("plot %s -e x -o c.svg", *kind);
        assert_has(sh("grep -c 'set label \"' c.gp"), "20");
    }
    tool("plot cdf -e x --where clients=1 --metric latency -o c.svg");
    assert_has(sh("grep -o 'lc rgb \"#.*\" pt' c.gp | sort -u | wc -l"), "20");
    tool("plot runs -e x -o c.svg");
    assert_equal(sh("grep -c '>v19<' c.svg"), "2\n");
    tool("plot time -e x --where clients=1 -o t.svg");
    assert_equal(sh("grep -c 'set label 1 ' t-1.gp"), "20\n");
    assert_has(tool("plot time -e x --where clients=1"), "v19");
}

TEST(a_sweep_joins_only_cases_that_differ_in_its_label)
{
    put("x.yaml", "variants: {head: {}, patched: {}}\nrounds: 2\ncases:\n"
                  "  - {size: 1, vars: {mode: 5}}\n  - {size: 2, vars: {mode: 5}}\n"
                  "  - {size: 3, vars: {mode: 7}}\n  - {size: 4, vars: {mode: 7}}\n"
                  "steps: [{command: echo $(mode)$(size)$round, value: tps}]\n");
    tool("run x.yaml");
    assert_equal(tool("plot sweep -e x -o s.svg"), "s-1.gp\ns-1.svg\ns-2.gp\ns-2.svg\n");
    assert_has(get("s-2.svg"), "with mode=7");
    assert_has(get("s-2.gp"), "set xtics (\"3\" 3, \"4\" 4)");

    import_text(
        "query,variant,metric,value\n1,head,tps,1\n1,fix,tps,2\n2,head,tps,3\n2,fix,tps,4\n", "");
    assert_has(tool_fails(2, "plot sweep -e x"), "in nothing else");
}

TEST(a_sweep_takes_versions_in_their_order)
{
    import_text(sh("echo release,variant,metric,value; for r in 17.10 18 17.1 9.6.24 17.2; do "
                   "echo $r,head,tps,100; echo $r,fix,tps,110; done"),
                "");
    tool("plot sweep -e x -o s.svg");
    assert_has(get("s.gp"),
               "set xtics (\"9.6.24\" 0, \"17.1\" 1, \"17.2\" 2, \"17.10\" 3, \"18\" 4)");
}

TEST(titles_keep_the_labels_that_were_fixed)
{
    for (int i = 0; i < 12; i++)
        put_log(text_intern("%d_%d_%s.log", i / 6, i / 2 % 3, i % 2 ? "patched" : "head"),
                1000 + i);
    tool("import -e x --label disk=ssd --pattern '{scale}_{clients}_{variant}.log' *.log");
    for (const char *const *kind =
             WORDS("changes", "heatmap", "sweep", "runs", "time", "percentiles", "cdf");
         *kind; kind++) {
        tool("plot %s -e x --where scale=1 --where 'clients>0' -o %s/c.svg", *kind, *kind);
        assert_has(sh("grep -h '^set title' %s/*.gp", *kind), "disk=ssd, scale=1");
    }
    assert_has(get("heatmap/c.svg"), "clients>0");
    assert_has(tool("plot -e x --where scale=1"), "disk=ssd, scale=1");
}

TEST(a_title_quotes_a_name_that_reads_as_a_word)
{
    import_text("n,variant,metric,value\n1,off,tps,1\n1,on,tps,2\n2,off,tps,3\n2,on,tps,4\n", "");
    tool("plot heatmap -e x --baseline off -o c.svg");
    assert_has(get("c.svg"), "TPS of \"on\" against \"off\"");
    assert_has(tool("plot -e x --baseline off"), "Change from \"off\" to \"on\"");
}

TEST(single_runs_among_others_are_told_of_once)
{
    import_text(
        "n,variant,metric,value\n1,head,tps,100\n1,fix,tps,50\n2,head,tps,100\n2,head,tps,101\n"
        "2,fix,tps,50\n2,fix,tps,51\n",
        "");
    const char *chart = tool("plot -e x");
    assert_has(chart, "A row without a verdict has one run a side.");
    assert_has(chart, "regression");
    assert_lacks(chart, "too-few-runs");
}

TEST(a_logarithmic_axis_has_tics_that_can_be_read)
{
    import_mail("slot-sync");
    tool("plot runs -e x --metric sync_after_load -o c.svg");
    assert_has(
        get("c.gp"),
        "(\"100 ms\" 100, \"1 s\" 1000, \"10 s\" 10000, \"1 min\" 60000, \"10 min\" 600000)");
    assert_lacks(get("c.svg"), "in ms");

    put("y.csv", "variant,metric,value\nhead,tps,2\nfix,tps,90\n");
    tool("import -e y y.csv");
    tool("plot runs -e y -o c.svg");
    assert_has(get("c.svg"), ">3<");
    assert_has(get("c.svg"), ">30<");
}

TEST(an_axis_of_millions_says_so)
{
    import_text("variant,metric,value\nhead,cycles,20000000\nfix,cycles,30000000\n", "");
    tool("plot runs -e x -o c.svg");
    assert_has(get("c.svg"), ">22 million<");
    assert_lacks(get("c.svg"), "20000000");

    put("y.csv", "variant,metric,value\nhead,cycles,200000\nfix,cycles,1500000000\n");
    tool("import -e y y.csv");
    tool("plot runs -e y -o c.svg");
    assert_has(get("c.gp"), "\"1 million\" 1000000, \"10 million\" 10000000");
    assert_has(get("c.svg"), ">1 billion<");
}
