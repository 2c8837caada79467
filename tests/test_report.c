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
    assert_has(sh("head -c 4 out/runs-tps-publisher.png"), "PNG");
    assert_has(get("out/s.md"), "(runs-tps-publisher.png)");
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
    assert_equal(tool_fails(0, "report -e x -o out"), "");
    g_assert_false(g_file_test("ran", G_FILE_TEST_EXISTS) ||
                   g_file_test("out/ran", G_FILE_TEST_EXISTS));
    assert_has(get("out/x.md"), "\\<b>x\\</b>");
    assert_has(get("out/x.md"), "a\\|b");
    assert_has(tool("compare -e x --format csv"), "'=1+1,");
    g_assert_null(strchr(tool("compare -e x"), '\x1b'));
}
