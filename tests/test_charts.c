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
}

TEST(logs)
{
    put_log("head.log", 1000);
    put_log("patched.log", 1500);
    tool("import -e x head=head.log patched=patched.log");
    assert_chart("time", "-e x");
    assert_chart("percentiles", "-e x");
}

TEST(one_variant)
{
    put_log("head.log", 1000);
    tool("import -e x head=head.log");
    for (const char *const *kind = WORDS("runs", "time", "percentiles"); *kind; kind++)
        assert_has(tool("plot %s -e x", *kind), "head");
    assert_has(tool_fails(2, "plot -e x"), "nothing to compare");
}

TEST(what_is_missing_is_named)
{
    import_mail("row-filters");
    assert_has(tool_fails(2, "plot sweep -e x"), "numeric label");
    assert_has(tool_fails(2, "plot time -e x"), "series");
    assert_has(tool_fails(2, "plot percentiles -e x"), "percentiles");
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
    for (const char *const *kind = WORDS("changes", "sweep", "runs", "time", "percentiles"); *kind;
         kind++) {
        assert_equal(tool_fails(0, "plot %s -e x -o c.svg", *kind), "");
        g_assert_null(strchr(tool("plot %s -e x", *kind), '\x1b'));
    }
    g_assert_false(g_file_test("ran", G_FILE_TEST_EXISTS));
}
