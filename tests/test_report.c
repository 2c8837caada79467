#include "tests/support/support.h"

static void assert_fits_a_mail(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (strlen(*line) > 72 || !g_str_is_ascii(*line))
            g_error("not for a mail: %s", *line);
}

TEST(the_mails)
{
    for (const char *const *name = WORDS("distributed-writes", "row-filters", "slot-sync"); *name;
         name++) {
        tool("import -e %s@v47 $SOURCE/sample-data/mails/%s.csv", *name, *name);
        const char *text = tool("report -e %s", *name);
        assert_fits_a_mail(text);
        assert_golden(text_intern("%s.md", *name), text);
    }
}

TEST(a_gain_is_never_called_a_loss)
{
    import_text(
        "variant,metric,value\nhead,time,100ms\nhead,time,101ms\nfix,time,50ms\nfix,time,50.5ms\n"
        "head,tps,100\nhead,tps,101\nfix,tps,200\nfix,tps,202\n",
        "");
    const char *text = tool("report -e x");
    assert_has(text, "fix has 50% shorter time than head");
    assert_has(text, "fix has 100% higher TPS than head");
}

TEST(wide_tables_are_split_and_long_names_spelled_out)
{
    g_autoptr(GString) table = g_string_new("query,variant,metric,value\n");
    g_autofree char *name = g_strnfill(90, 'x');
    for (int i = 0; i < 24; i++)
        g_string_append_printf(table, "%s%d,a-rather-long-variant-%d,tps,%d\n", name, i % 2,
                               i / 2 % 4, 100000 + i);
    import_text(table->str, "");
    const char *text = tool("report -e x");
    assert_fits_a_mail(text);
    assert_has(text, "#2 is");
}

TEST(a_chart_of_every_run)
{
    tool("import -e s $SOURCE/sample-data/mails/row-filters.csv");
    tool("report -e s -o out");
    assert_has(sh("head -c 4 out/s-runs-tps-publisher.png"), "PNG");
    assert_has(get("out/s.md"), "Chart: s-runs-tps-publisher.png");
}

TEST(without_gnuplot_the_text_completes)
{
    tool("import -e s $SOURCE/sample-data/mails/row-filters.csv");
    Outcome outcome =
        shell("program=$(command -v pgverdict); PATH=/nowhere $program report -e s -o out");
    g_assert_cmpint(outcome.status, ==, 0);
    assert_has(outcome.err, "gnuplot");
    assert_has(get("out/s.md"), "Highlights");
}

TEST(labels_stay_text)
{
    const char *const *labels =
        WORDS("`touch ran`", "'; system 'touch ran", "\"\"\nsystem \"\"touch ran", "<b>x</b>",
              "=1+1", "a|b %d @e \\1", "END", "\x1b]0;title\a");
    g_autoptr(GString) table = g_string_new("case,variant,metric,value\n");
    for (int i = 0; labels[i / 4]; i++)
        g_string_append_printf(table, "\"%s\",%s,tps,%d\n", labels[i / 4],
                               i % 2 ? labels[0] : "head", 100 + i);
    import_text(table->str, "");
    assert_lacks(tool_fails(0, "report -e x -o out"), "chart");
    g_assert_false(g_file_test("ran", G_FILE_TEST_EXISTS) ||
                   g_file_test("out/ran", G_FILE_TEST_EXISTS));
    assert_has(get("out/x.md"), "\\<b>x\\</b>");
    assert_has(get("out/x.md"), "a\\|b");
    assert_has(tool("compare -e x --format csv"), "'=1+1,");
    g_assert_null(strchr(tool("compare -e x"), '\x1b'));
}

TEST(two_experiments_with_the_authors_words)
{
    tool("import -e one@v47 $SOURCE/sample-data/mails/row-filters.csv");
    tool("import -e two@v47 $SOURCE/sample-data/mails/high-concurrency.csv");
    put("notes", "Contention explains it:\n\n- few branches\n- many\n  clients\n");
    for (const char *const *name = WORDS("one", "two"); *name; name++)
        tool("describe -e %s --source head=62a17a92833 --source 'patched=head + v47' "
             "--machine-details '88 cores'",
             *name);
    tool("describe -e two --title 'High concurrency' --observations @notes --setup 'Two nodes.'");
    assert_golden("two-tests.md", tool("report -e one -e two"));
    tool("describe -e two --observations -");
    assert_lacks(tool("report -e two"), "Observations");
}

TEST(short_narrow_and_only_changes)
{
    tool("import -e s $SOURCE/sample-data/mails/distributed-writes.csv");
    const char *text = tool("report -e s --short --only-changes --ascii-chart");
    assert_fits_a_mail(text);
    assert_lacks(text, "Detailed results");
    assert_lacks(text, "| inconclusive");
    assert_has(text, "Left out: 2 rows");
    assert_equal(sh("pgverdict report -e s --width 50 >mail; awk 'length > 50' mail"), "");
}

TEST(only_changes_leaves_rows_out_of_json_and_csv)
{
    import_text(
        "size,variant,tps\n1,head,100\n1,head,101\n1,head,102\n1,fix,50\n1,fix,51\n1,fix,52\n"
        "2,head,100\n2,head,101\n2,head,102\n2,fix,100\n2,fix,101\n2,fix,102\n",
        "");
    const char *path = "comparisons.*.labels.size";
    assert_equal(json_at(tool("compare -e x --format json"), path), "1 2");
    assert_equal(json_at(tool("compare -e x --format json --only-changes"), path), "1");
    assert_equal(sh("pgverdict compare -e x --format csv --only-changes >rows; grep -c . rows"),
                 "2\n");
    assert_equal(sh("pgverdict compare -e x --format csv --only-changes --where size=2 >rows; grep "
                    "-c baseline_median rows; grep -c . rows"),
                 "1\n1\n");
}

TEST(sixty_cases_make_one_table_of_runs)
{
    import_text(sh("echo size,variant,metric,value; for n in $(seq 60); do for r in 1 2 3; do "
                   "echo $n,head,tps,${n}0$r; echo $n,fix,tps,${n}1$r; done; done"),
                "");
    const char *text = tool("report -e x --full");
    assert_fits_a_mail(text);
    assert_has(text, "| size | variant | run 1 | run 2 | run 3 | median | change |");
}

TEST(private_text_stays_out)
{
    import_text(
        "script,variant,metric,value\n/home/ann/q.sql,head,tps,1\n/home/ann/q.sql,fix,tps,2\n"
        "/home/ann/r.sql,head,tps,1\n/home/ann/r.sql,fix,tps,2\n",
        "");
    tool("describe -e x --setup 'host=db7.example.org user=ann password=sesame'");
    tool("report -e x -o out");
    assert_equal(shell("cd out; (cat *.md *.html *.gp *.svg; gzip -dc *.gz) | grep -aE "
                       "'/ann|=ann|sesame|db7.ex'")
                     .out,
                 "");
    assert_has(get("out/x.md"), "~/q.sql");
}

TEST(the_page_holds_its_charts_and_no_markup_of_the_users)
{
    import_text("case,variant,metric,value\n<script>a,head,tps,1\n<script>a,</"
                "title><b>&,tps,2\nb,head,tps,1\nb,</title><b>&,tps,2\n",
                "");
    const char *page = tool("report -e x --format html");
    assert_has(page, "<svg");
    assert_lacks(page, "<script>");
    assert_lacks(page, "<b>");
    assert_lacks(page, "src=");
}
