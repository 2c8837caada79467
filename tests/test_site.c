/* pgverdict site: its pages, its feed, and bringing its folder up to date. */
#include "base/array.h"
#include "tests/support/repository.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define NIGHTLY "out/experiments/nightly/"

static void import_nights(const char *experiment, int first, int last)
{
    sh("sh \"$SOURCE/tests/inputs/nights.sh\" %d %d >nights-%d.csv", first, last, first);
    tool("import -e '%s' nights-%d.csv", experiment, first);
}

static void import_patch(const char *revision, double patched)
{
    g_autoptr(GString) csv = g_string_new("variant,metric,value\n");
    for (int run = 0; run < 5; run++)
        g_string_append_printf(csv, "head,tps,%d\npatched,tps,%g\n", 1000 + run, patched + 2 * run);
    put(text_intern("%s.csv", revision), csv->str);
    tool("import -e patch@%s %s.csv", revision, revision);
}

/* Returns what it says of its work. */
static const char *write_site(const char *options)
{
    Outcome outcome = shell("pgverdict site -o out %s", options);
    g_assert_cmpint(outcome.status, ==, 0);
    assert_equal(outcome.out, "out/index.html\n");
    return outcome.err;
}

static void assert_as_fresh(const char *options)
{
    write_site(options);
    sh("rm -rf fresh");
    tool("site -o fresh %s", options);
    assert_equal(shell("diff -r out fresh 2>&1").out, "");
}

/* Follows the links from the index, and returns the paths that they reach. */
static GPtrArray *follow_links(void)
{
    g_autoptr(GRegex) link = g_regex_new(" (?:href|src)=\"([^\":#]+)\"", 0, 0, NULL);
    GPtrArray *reached = g_ptr_array_new();
    g_ptr_array_add(reached, (gpointer)text_intern_string("out/index.html"));
    ARRAY_FOREACH(const char, path, reached) {
        g_autofree char *folder = g_path_get_dirname(path), *base = g_strconcat("/", folder, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(link, get(path), 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *address = g_match_info_fetch(match, 1),
                            *target = g_canonicalize_filename(address, base);
            g_assert_true(*address != '/' && g_str_has_prefix(target, "/out/"));
            array_add_once(reached, text_intern_string(target + 1));
        }
    }
    return reached;
}

static void assert_all_reached(void)
{
    g_autoptr(GPtrArray) reached = follow_links();
    assert_equal(
        sh("find out -type f ! -name site.js ! -name '*.json' | wc -l | tr -d ' '"),
        text_intern("%u\n", reached->len - g_ptr_array_find(
                                               reached, text_intern_string("out/site.js"), NULL)));
}

TEST(every_page_is_reached_and_every_series_has_a_chart)
{
    import_nights("nightly", 1, 20);
    import_patch("v1", 900);
    import_patch("v2", 950);
    put("releases.csv",
        "revision,query,metric,unit,value\n9.6,a,time,ms,10\n9.6,b,time,ms,20\n"
        "17.10,a,time,ms,5\n17.10,b,time,ms,21\n17.9,a,time,ms,6\n17.9,b,time,ms,20\n");
    tool("import -e releases releases.csv");
    put("once.csv", "metric,value\ntps,4321\n");
    tool("import -e once once.csv");
    write_site("--commit-url https://git.example.org/c/");
    assert_all_reached();
    assert_equal(sh("ls out/experiments/*/series/* | wc -l | tr -d ' '"), "7\n");
    assert_equal(shell("grep -L '<svg' out/experiments/*/series/*").out, "");

    const char *index = get("out/index.html"), *series = sh("cat " NIGHTLY "series/tps-4--*");
    assert_has(index, "Worse: 1 series, in nightly.");
    assert_has(index, ".html\">tps, clients=4</a>");
    assert_has(index, "<a href=\"experiments/nightly/revisions/n13.html\">n13</a><td>2025-03-13");
    assert_has(series, "<a href=\"../revisions/n13.html\">n13</a><td>c0ffee12..c0ffee13");
    assert_has(series, "<a href=\"https://git.example.org/c/c0ffee20\">c0ffee20</a>");
    assert_has(series, ">2025-03-20</text>");
    assert_has(get("out/experiments/patch/revisions/v1.html"), "lower TPS than head");
    assert_has(get("out/experiments/patch/index.html"), "1 regression");
    assert_has(get("out/experiments/releases/revisions/17.10.html"),
               ">17.9</a> is the revision before");
    assert_has(sh("cat out/experiments/once/revisions/*"), "4321");

    write_site("--since 2025-03-15");
    assert_has(get("out/index.html"), "No series is worse than it was.");
}

TEST(secondary_metrics_have_pages_but_raise_no_alarm)
{
    for (int night = 1; night <= 9; night++) {
        g_autoptr(GString) log =
            g_string_new(pgbench_summary("<builtin: TPC-B (sort of)>", 4, 1000 + night % 3));
        g_string_append_printf(
            log, "statement latencies in milliseconds and failures:\n %.3f 0 BEGIN;\n",
            night < 9 ? 1 + night % 3 / 500.0 : 2);
        put(text_intern("%d.log", night), log->str);
        tool("import -e nightly@n%d --date 2025-03-0%d %d.log", night, night, night);
    }
    write_site("");
    assert_all_reached();
    assert_has(get(NIGHTLY "index.html"), "Other series");
    assert_has(sh("cat " NIGHTLY "series/*begin*"), "<circle");
    assert_lacks(get("out/alarms.xml"), "<entry>");
}

TEST(a_commit_has_its_subject_where_that_is_stored)
{
    put("data.js",
        "window.BENCHMARK_DATA = {\"entries\": {\"B\": [{\"commit\": {\"id\": \"abcdef012345\", "
        "\"message\": \"Sort <faster>\\n\\nWhy.\"}, \"date\": 1740787200000, \"tool\": \"go\", "
        "\"benches\": [{\"name\": \"sort\", \"unit\": \"ms\", \"value\": 3}]}]}}");
    tool("import -e ci data.js");
    write_site("");
    assert_has(get("out/experiments/ci/index.html"), "<td>Sort &lt;faster&gt;</tbody>");
    assert_has(sh("cat out/experiments/ci/revisions/*"),
               "Commit abcdef01234: Sort &lt;faster&gt;</li>");
}

TEST(an_alarm_stays_in_the_feed_under_one_id)
{
    import_nights("nightly", 1, 12);
    write_site("");
    assert_lacks(get("out/alarms.xml"), "<entry>");
    import_nights("nightly", 13, 13);
    write_site("");
    const char *entry = sh("sed -n '/<entry>/,/<\\/entry>/p' out/alarms.xml");
    assert_has(entry,
               "<title>nightly@n13: 1 regression</title> <link "
               "href=\"experiments/nightly/revisions/n13.html\"/> <updated>2025-03-13T00:00:00Z");
    assert_has(entry, "regression: TPS with clients=4 is ");
    import_nights("nightly", 14, 20);
    sh("rm -r out");
    write_site("");
    assert_has(get("out/alarms.xml"), entry);

    tool("accept -e nightly@n13 --note 'checksums are on'");
    write_site("");
    assert_lacks(get("out/alarms.xml"), "n13");
    assert_has(get(NIGHTLY "revisions/n13.html"), "<td>accepted");
}

/* The stand-in for gnuplot counts the reports that are worked out. */
TEST(a_new_night_leaves_the_earlier_revisions_alone)
{
    sh("mkdir bin; printf '#!/bin/sh\\necho >>\"%%s/drawn\"\\necho \"<svg></svg>\"\\n' \"$PWD\" "
       ">bin/gnuplot; "
       "chmod +x bin/gnuplot");
    const char *command = "PATH=\"$PWD/bin:$PATH\" API_TOKEN=of-job-$$ pgverdict site -o out 2>&1";
    import_nights("nightly", 1, 12);
    import_patch("v1", 900);
    assert_has(sh("%s", command), "Wrote 22 of the site's 22 files.");
    sh("rm drawn");
    assert_has(sh("%s", command), "Wrote 0 of the site's 22 files.");
    import_nights("nightly", 13, 13);
    assert_has(sh("%s", command), "Wrote 7 of the site's 23 files.");
    g_assert_false(g_file_test("drawn", G_FILE_TEST_EXISTS));

    sh("echo '# another release' >>bin/gnuplot; %s", command);
    g_assert_true(g_file_test("drawn", G_FILE_TEST_EXISTS));
}

TEST(a_chart_that_failed_is_drawn_by_the_next_write)
{
    sh("mkdir bin; printf '#!/bin/sh\\ntest -e \"%%s/works\" && echo \"<svg></svg>\"\\n' \"$PWD\" "
       ">bin/gnuplot; "
       "chmod +x bin/gnuplot");
    const char *command = "PATH=\"$PWD/bin:$PATH\" pgverdict site -o out 2>&1";
    import_patch("v1", 900);
    assert_has(sh("%s", command), "a chart is missing");
    assert_lacks(sh("touch works; %s", command), "a chart is missing");
    assert_has(get("out/experiments/patch/revisions/v1.html"), "<svg>");
}

TEST(no_change_leaves_a_stale_page)
{
    import_nights("nightly", 2, 13);
    import_patch("v1", 900);
    write_site("");
    import_nights("nightly", 14, 15);
    assert_as_fresh("");
    import_nights("nightly", 1, 1);
    import_patch("v2", 950);
    assert_as_fresh("");
    const char *run = sql("SELECT uuid FROM run ORDER BY id LIMIT 1 OFFSET 13");
    const char *of_patch = sql("SELECT uuid FROM run ORDER BY id LIMIT 1 OFFSET 37");
    for (const char *const *change =
             WORDS("accept -e nightly@n13 --note fine", "accept -e nightly@n13 --undo",
                   text_intern("exclude -e nightly@n6 %s --reason 'a backup ran'", run),
                   text_intern("exclude -e patch@v1 %s --reason 'a backup ran'", of_patch),
                   "describe -e nightly@n4 --description 'A new disk.'",
                   "describe -e patch@v1 --title Faster", "remove -e nightly@n12 --yes",
                   "rename nightly Nightly", "remove -e patch@v2 --yes");
         *change; change++) {
        const char *before = get("out/pgverdict-site.json");
        tool("%s", *change);
        assert_as_fresh("");
        g_assert_true(get("out/pgverdict-site.json") != before);
    }
    for (const char *const *options =
             WORDS("--margin 30", "--title Ours", "--commit-url http://x/", "");
         *options; options++)
        assert_as_fresh(*options);
    tool("remove -e patch --yes");
    tool("remove -e Nightly --yes");
    assert_as_fresh("");
    assert_equal(sh("ls out"), "alarms.xml\nindex.html\npgverdict-site.json\nsite.css\nsite.js\n");
}

TEST(another_build_of_the_program_keeps_no_page)
{
    import_nights("nightly", 1, 3);
    write_site("");
    const char *stamp = sh("grep -o 'revisions/n1.html.*' out/pgverdict-site.json");
    sh("cp \"$(command -v pgverdict)\" other; ./other site -o out");
    assert_has(get("out/pgverdict-site.json"), stamp);
    sh("echo >>other; ./other site -o out");
    assert_lacks(get("out/pgverdict-site.json"), stamp);
}

TEST(a_secret_that_comes_to_light_leaves_the_old_pages)
{
    import_nights("nightly", 1, 13);
    tool("describe -e nightly@n2 --description 'Ran with --password=first-one, as Tr0ub4dor.'");
    tool("describe -e nightly@n3 --description 'We call it Zebra-77.'");
    write_site("");
    assert_has(get(NIGHTLY "revisions/n2.html"), "Tr0ub4dor");
    put("other.csv", "password,metric,value\nTr0ub4dor,tps,5\n");
    tool("import -e a-first other.csv");
    assert_as_fresh("");
    assert_equal(shell("grep -rl 'Tr0ub4dor\\|first-one' out").out, "");

    assert_has(get(NIGHTLY "revisions/n3.html"), "Zebra-77");
    sh("API_TOKEN=Zebra-77 pgverdict site -o out");
    assert_lacks(get(NIGHTLY "revisions/n3.html"), "Zebra-77");
    assert_as_fresh("");
}

/* Nothing learns from an experiment's name, so each of these is first met in a page. */
TEST(stand_ins_do_not_depend_on_which_pages_are_written)
{
    import_nights("a --password=one-secret", 1, 2);
    import_nights("b --password=two-secret", 1, 2);
    write_site("");
    import_nights("b --password=two-secret", 3, 3);
    assert_as_fresh("");
    assert_equal(shell("grep -rl -e -secret out; find out -name '*secret*'").out, "");
}

TEST(no_name_of_a_file_confirms_a_guess_at_a_secret)
{
    const char *listings[2];
    for (int i = 0; i < 2; i++) {
        sh("rm -rf pgverdict.db out");
        put("t.csv", text_intern("revision,date,password,metric,value\n"
                                 "a,2025-01-01,guess-%d,tps,5\nb,2025-01-02,guess-%d,tps,6\n"
                                 "a,2025-01-01,other-one,tps,5\nb,2025-01-02,other-one,tps,6\n",
                                 i, i));
        tool("import -e 'x --password=guess-%d' t.csv", i);
        write_site("");
        listings[i] = sh("find out -type f | sort");
    }
    assert_equal(listings[0], listings[1]);
    assert_equal(sh("ls out/experiments/*/series | wc -l | xargs"), "2\n");
}

TEST(awkward_names_get_safe_files_and_stay_text)
{
    const char *const *names = WORDS("A", "a", "con", "../../up", "<script>x</script>", "a b#?%",
                                     "\xc3\xa9", "end.", "s3cr3t-word");
    g_autoptr(GString) csv = g_string_new("revision,date,query,api_key,metric,value\n");
    for (int night = 0; night < 9; night++)
        for (const char *const *name = names; *name; name++)
            g_string_append_printf(csv, "%s,2025-03-0%d,%s,s3cr3t-word,tps,%d\n", names[night],
                                   night + 1, *name, night < 8 ? 1000 + night % 3 : 500);
    put("odd.csv", csv->str);
    for (const char *const *experiment = WORDS("Odd", "odd", "index.html", "..", "for-s3cr3t-word");
         *experiment; experiment++)
        tool("import -e '%s' odd.csv", *experiment);
    write_site("--title '<b>s3cr3t-word'");
    assert_all_reached();
    assert_equal(sh("find out/experiments -type f | wc -l | tr -d ' '"), "95\n");
    assert_equal(shell("find out | LC_ALL=C grep -E '[^a-z0-9_./-]|/[.]|/con[./]|s3cr3t'").out, "");
    assert_equal(shell("grep -rl s3cr3t out; grep -rlE --exclude='*.json' '<script>x|<b>' out").out,
                 "");
    const char *feed = get("out/alarms.xml");
    assert_has(feed, "query=&lt;script&gt;");
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    g_assert_true(g_markup_parse_context_parse(parser, feed, -1, NULL) &&
                  g_markup_parse_context_end_parse(parser, NULL));
    assert_equal(sh("grep '<id>' out/alarms.xml | sort -u | wc -l | tr -d ' '"), "6\n");
}

TEST(only_our_own_files_are_replaced_or_removed)
{
    import_nights("nightly", 1, 3);
    sh("mkdir out; echo mine >out/index.html");
    assert_has(tool_fails(2, "site -o out"),
               "\"out/index.html\" exists already, and is no part of a site");
    assert_equal(sh("ls out; cat out/index.html"), "index.html\nmine\n");
    assert_has(tool_fails(2, "site -o out/index.html"), "is no folder");

    sh("mv out/index.html out/CNAME");
    write_site("");
    put(NIGHTLY "revisions/n4.html", "mine");
    import_nights("nightly", 4, 4);
    assert_has(tool_fails(2, "site -o out"), "n4.html\" exists already");
    tool("remove -e nightly --yes");
    assert_has(write_site(""), "and removed 7.");
    assert_equal(sh("cat out/CNAME; find out/experiments -type f"),
                 "mine\n" NIGHTLY "revisions/n4.html\n");

    put("precious.html", "mine");
    for (const char *const *record =
             WORDS("{", "{\"pgverdict_site\": 2, \"files\": {}}",
                   "{\"pgverdict_site\": 1, \"files\": {\"../precious.html\": {}}}");
         *record; record++) {
        put("out/pgverdict-site.json", *record);
        assert_has(tool_fails(2, "site -o out"), "is no record of a site");
    }
    assert_equal(get("precious.html"), "mine");
}

TEST(a_killed_write_is_mended_by_the_next)
{
    sh("mkdir bin; printf '#!/bin/sh\\nkill -9 $PPID\\n' >bin/gnuplot; chmod +x bin/gnuplot");
    import_nights("nightly", 1, 4);
    write_site("");
    import_nights("nightly", 5, 6);
    import_patch("v1", 900);
    g_assert_cmpint(shell("PATH=\"$PWD/bin:$PATH\" pgverdict site -o out").status, !=, 0);
    assert_has(get(NIGHTLY "index.html"), "n6");
    assert_lacks(get("out/index.html"), "n6");

    /* The killed write's pages must go, though the record is again that of the results. */
    tool("remove -e nightly@n5 --yes");
    tool("remove -e nightly@n6 --yes");
    sh("echo half >out/pgverdict-site.unfinished; : >" NIGHTLY "revisions/n1.html; rm " NIGHTLY
       "revisions/n2.html");
    assert_as_fresh("");
}

TEST(two_writes_do_not_run_at_once)
{
    import_nights("nightly", 1, 2);
    sh("mkdir out");
    int fd = open("out", O_RDONLY | O_CLOEXEC);
    g_assert_cmpint(flock(fd, LOCK_EX), ==, 0);
    assert_has(tool_fails(3, "site -o out"), "another pgverdict is writing the site");
    close(fd);
    write_site("");
}

TEST(bad_options_are_refused)
{
    assert_has(tool_fails(2, "site -o out"), "pgverdict.db");
    import_nights("nightly", 1, 2);
    assert_has(tool_fails(2, "site"), "Name it with -o.");
    assert_has(tool_fails(2, "site -o out --commit-url javascript:x"), "https://HOST/PATH");
    assert_has(tool_fails(2, "site -o out --commit-url https://me:pw@x/"), "without a user");
    assert_has(tool_fails(2, "site -o out --ignore clients"), "--ignore must be machine");
    g_assert_false(g_file_test("out", G_FILE_TEST_EXISTS));
}

TEST(a_chart_holds_any_values)
{
    put("odd.csv", "revision,date,case,metric,value\n"
                   "a,2025-03-01,zero,x,0\nb,2025-03-02,zero,x,0\na,2025-03-01,sign,x,-5\nb,2025-"
                   "03-02,sign,x,5\n"
                   "a,2025-03-01,wide,x,1e-90\nb,2025-03-02,wide,x,1e90\nb,2025-03-02,lone,x,7\n"
                   "a,2025-03-01,large,x,20000000\nb,2025-03-02,large,x,21000000\n");
    tool("import -e nightly odd.csv");
    write_site("");
    assert_equal(shell("grep -liE '[\"ML >-](nan|inf)' " NIGHTLY "series/*").out, "");
    assert_has(sh("cat " NIGHTLY "series/x-large*"), ">20.4 million</text>");
}

TEST(revisions_named_after_one_second_are_labelled_with_its_date)
{
    put("same.csv", "revision,date,metric,value\n"
                    "2025-03-01T10:00:00Z,2025-03-01T10:00:00Z,x,5\n"
                    "2025-03-01T10:00:00Z.2,2025-03-01T10:00:00Z,x,6\n");
    tool("import -e nightly same.csv");
    write_site("");
    const char *page = sh("cat " NIGHTLY "series/x*");
    assert_has(page, ">2025-03-01 10:00</text>");
    assert_lacks(page, "...");
}

TEST(a_watch_has_its_culprit_on_every_page_that_tells_of_it)
{
    repository_create("");
    put("score.yaml",
        "name: nightly\nbuild: {command: sh build}\nmetrics: {score: {better: higher}}\n"
        "steps:\n  - value: score\n    command: cat \"$bindir/score\"\n");
    const int levels[] = {100, 100, 80, 80};
    const char *firsts[G_N_ELEMENTS(levels)], *options = "--commit-url https://x/";
    for (size_t night = 0; night < G_N_ELEMENTS(levels); night++) {
        firsts[night] = repository_commit(levels[night]);
        repository_commit(levels[night]);
        tool("watch score.yaml --git repo --ref HEAD --build-cache cache");
        write_site(options);
    }
    assert_as_fresh(options);
    assert_all_reached();
    assert_has(get("out/index.html"), text_intern("<a href=\"https://x/%s\">", firsts[2]));
    assert_has(sh("cat " NIGHTLY "series/score*"), "<th>chained</th>");
    assert_lacks(sh("cat " NIGHTLY "series/score*"), "...");
    for (const char *const *page =
             WORDS("out/index.html", "out/alarms.xml", NIGHTLY "index.html", NIGHTLY "series/*");
         *page; page++)
        assert_has(sh("cat %s", *page), "Level 80");
    assert_has(sh("cat " NIGHTLY "revisions/*"), "Bisected to");
}
