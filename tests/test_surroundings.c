/* What the environment may not do to the output, and what input may not do to the environment. */
#include "support/support.h"

#include <archive.h>
#include <archive_entry.h>

static void add_member(struct archive *archive, const char *name, const char *link_target)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, link_target ? AE_IFLNK : AE_IFREG);
    archive_entry_set_symlink(entry, link_target);
    archive_entry_set_size(entry, link_target ? 0 : 4);
    g_assert_cmpint(archive_write_header(archive, entry), ==, ARCHIVE_OK);
    if (!link_target)
        archive_write_data(archive, "1.5\n", 4);
    archive_entry_free(entry);
}

TEST(members_do_not_reach_the_file_system)
{
    g_autofree char *here = g_get_current_dir();
    const int formats[] = {ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FORMAT_ZIP};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        sh("rm -rf a; mkdir -p a/b/c/d/e");
        struct archive *archive = archive_write_new();
        archive_write_set_format(archive, formats[i]);
        g_assert_cmpint(archive_write_open_filename(archive, "packed"), ==, ARCHIVE_OK);
        add_member(archive, "../../escaped1", NULL);
        add_member(archive, text_intern("%s/escaped2", here), NULL);
        add_member(archive, "link", here);
        add_member(archive, "link/escaped3", NULL);
        archive_write_free(archive);

        sh("cd a/b/c/d/e; TMPDIR=$PWD; export TMPDIR; for v in head patched; do "
           "pgverdict import -e x@1 $v=../../../../../packed; done; pgverdict report -e x -o out");
        assert_equal(
            sh("cd a/b/c/d/e; pgverdict sql 'SELECT count(*) AS n FROM runs' --format csv"),
            "n\n6\n");
        /* A report holds the logs that it is made from, in its own folder. */
        assert_equal(sh("find . -type l -o -name '*escaped*' ! -path './a/b/c/d/e/out/*'"), "");
    }
}

/* Twelve nights of two variants, with NAME in every name. */
static void put_nights(const char *path, const char *name)
{
    g_autoptr(GString) text = g_string_new(text_intern(
        "revision,date,commit,machine,node,variant,\"k%s\",metric,unit,better,value\n", name));
    for (int i = 0; i < 12 * 12; i++)
        g_string_append_printf(
            text,
            "\"r%d%s\",2025-03-%02dT23:30:00-02:00,\"%d%s\",\"m%s\",\"n%s\",\"%s%s\",\"%d%s\","
            "\"t%s\",\"u%s\",higher,%d.25\n",
            i / 12, name, 20 + i / 12, i / 12, name, name, name, i % 2 ? "new" : "head", name,
            i / 2 % 2, name, name, name, (i % 2 && i > 72 ? 9000 : 12000) + i * 37 % 101);
    put(path, text->str);
}

static const char *const readers[] = {
    "compare -e 'x*'", "history -e 'x*'", "list",
    "show -e 'x*'",    "sql regressions", "sql 'SELECT * FROM results ORDER BY line'",
};

/* COMMAND with the experiment called NAME. */
static const char *for_experiment(const char *command, const char *name)
{
    g_autoptr(GString) text = g_string_new(command);
    g_string_replace(text, "x*", name, 1);
    return text_intern_string(text->str);
}

TEST(output_depends_on_neither_locale_nor_zone)
{
    /* A locale with a decimal comma, which few machines have installed. */
    put("comma",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    shell("mkdir locales; localedef -c -i ./comma locales/de_DE");
    put_nights("nights.csv", "é");
    const char *settings[] = {
        "LC_ALL=C TZ=UTC0", "LC_ALL=C.UTF-8 TZ=XXX-14",
        /* glibc's newlocale() leaks its copy of LOCPATH. */
        "LC_ALL= LC_NUMERIC=de_DE LOCPATH=$PWD/locales TZ=XXX+11 LSAN_OPTIONS=detect_leaks=0",
        "LC_ALL=de_DE.UTF-8 LANG=tr_TR.UTF-8 LANGUAGE=ja TZ=Asia/Kolkata"};
    const char *first = NULL;
    for (size_t s = 0; s < G_N_ELEMENTS(settings); s++) {
        const char *start = text_intern("export %s; pgverdict", settings[s]);
        g_autoptr(GString) all =
            g_string_new(sh("rm -f pgverdict.db; %s import -e x nights.csv 2>&1", start));
        for (const char *const *command =
                 WORDS("compare -e x", "compare -e x --format json", "report -e x", "history -e x",
                       "list --since 2025-03-25", "plot -e x", "sql regressions",
                       "sql 'SELECT date, value FROM results'", "run --dry-run query --seed 1",
                       "audit $SOURCE/tests/fuzz/seeds/mail");
             *command; command++)
            g_string_append(all, sh("%s %s 2>&1", start, *command));
        first = first ? first : text_intern_string(all->str);
        assert_equal(all->str, first);
    }
    assert_has(first, "2025-03-26T01:30:00Z");
}

/* A new title for the window, a return, a backspace, DEL and the C1 form of "clear the screen". */
#define CONTROLS                                                                                   \
    "\x1b]0;t\a\rz\b\x7f\xc2\x9b"                                                                  \
    "2J"

static void assert_harmless(int status, const char *command)
{
    Outcome outcome = shell("pgverdict %s", command);
    const char *text = text_intern("%s%s", outcome.out, outcome.err);
    if (outcome.status != status || !*text || strpbrk(text, "\x1b\a\r\b\x7f") ||
        strstr(text, "\xc2\x9b"))
        g_error("%s ended with %d:\n%s", g_strescape(command, NULL), outcome.status,
                g_strescape(text, "\n"));
}

TEST(control_characters_in_results_do_not_reach_the_terminal)
{
    put_nights("f" CONTROLS, CONTROLS);
    assert_harmless(0, "import -e 'x" CONTROLS "' f*");
    tool("describe -e 'x" CONTROLS "' --title '" CONTROLS "' --setup '" CONTROLS "'");
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        for (const char *const *format = WORDS("text", "markdown", "json", "csv"); *format;
             format++)
            assert_harmless(0, text_intern("%s --format %s",
                                           for_experiment(readers[i], "x" CONTROLS), *format));
    for (const char *const *command = WORDS(
             "report -e 'x*'", "report -e 'x*' --format markdown", "report -e 'x*' --format html",
             "export -e 'x*'", "plot -e 'x*'", "export -e 'x*' --format json",
             "accept -e 'x*@r6" CONTROLS "' --note '" CONTROLS "'", "history -e 'x*'", "compare f*",
             "remove -e 'x*' --dry-run", "remove -e 'x*' --yes");
         *command; command++)
        assert_harmless(0, for_experiment(*command, "x" CONTROLS));
}

TEST(control_characters_in_other_input_do_not_reach_the_terminal)
{
    put("m" CONTROLS, "Run | head | new" CONTROLS "\n1 | 100 | 200\n2 | 101 | 201\n3 | 102 | 202\n"
                      "median | 150 | 250\n");
    assert_harmless(0, "audit m*");
    put("bad" CONTROLS, "variant,value\na,1" CONTROLS "\n");
    assert_harmless(2, "import -e x bad*");
    assert_harmless(2, "compare 'missing" CONTROLS "'");
    put("p.yaml", "title: \"\\e]0;\\a\\x9b\"\nvariants: {a: {}}\ncases: {k: [\"\\e\\r\"]}\n"
                  "steps: [{command: \"echo \\e\\a\", time: t}]\n");
    assert_harmless(0, "run --dry-run p.yaml");
}
