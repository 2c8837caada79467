/* What a mail opens on, and what it says of who ran what. */
#include "tests/support/support.h"

#define MAILS "$SOURCE/sample-data/mails/"

static const char *highlights(const char *options)
{
    put("mail.md", shell("pgverdict report -e x %s", options).out);
    return sh("awk '/^===/ && n++ { exit } n' mail.md | sed '1d; $d'");
}

/* Each line that AWK prints is a run. */
static void import_rows(const char *header, const char *awk)
{
    import_text(sh("awk 'BEGIN { OFS = \",\"; print \"%s\"; %s }'", header, awk), "");
}

TEST(the_largest_change_comes_first_and_the_caveat_once)
{
    tool("import -e x " MAILS "slot-sync.csv");
    const char *text = highlights("");
    g_assert_true(g_str_has_prefix(text, "\n- v3 is 12507 times slower than head"));
    assert_has(text,
               "v3+v2 is 105 times faster than v3 in sync_after_load (from 14.0 min to 7.99 s)");
    assert_equal(sh("grep -c 'no verdict' mail.md"), "1\n");
    assert_has(tool("audit mail.md"), "all agree");
    assert_has(sh("sed 's/105 times/150 times/' mail.md | pgverdict audit -"), "has 105x faster");
    assert_has(sh("sed 's/from 14.0 min/from 41.0 min/' mail.md | pgverdict audit -"), "14.0 min");
    assert_has(sh("sed 's/times faster/times slower/' mail.md | pgverdict audit -"), "other way");
}

TEST(there_are_five_at_most_and_the_last_counts_the_rest)
{
    import_rows("variant,tps", "for (v = 0; v < 9; v++) for (r = 0; r < 3; r++) "
                               "print v ? \"v\" v : \"head\", (v == 1 ? 950 : 1000 + 100 * v) + r");
    const char *text = highlights("");
    assert_has(text, "v8 has 80% higher TPS");
    assert_has(text, "v1 has 5.0% lower TPS");
    assert_has(text, "The rest differ by 50% at most: 4 improvement.");
    assert_equal(sh("sed '/^Results/q' mail.md | grep -c '^- '"), "5\n");
    assert_has(tool("audit mail.md"), "all agree");
    assert_has(sh("sed 's/4 improvement/3 improvement/' mail.md | pgverdict audit -"), "not true");
}

TEST(an_open_result_has_its_change_and_the_author_gets_the_advice)
{
    tool("import -e x " MAILS "high-concurrency.csv");
    Outcome report = shell("pgverdict report -e x");
    assert_has(report.out, "patched has 15% to 18% lower TPS than head on both nodes, but");
    assert_lacks(report.out, "to settle");
    assert_has(report.err, "runs a side to settle");
}

TEST(single_runs_show_their_large_changes)
{
    import_rows("test,variant,tps",
                "for (t = 0; t < 50; t++) { print \"t\" t, \"head\", 1000; "
                "print \"t\" t, \"fix\", t == 7 ? 2500 : t == 9 ? 400 : 1001 }");
    assert_has(highlights(""),
               "- fix has 150% higher TPS than head with test t7 (from 1000 to 2500). "
               "- fix has 60% lower TPS than head with test t9");
    assert_has(tool("compare -e x --only-changes"), "Left out: 48 rows");
    assert_has(tool("audit mail.md"), "all agree");
}

TEST(titles_stand_for_names)
{
    import_text("variant,t_ms\noff,100\noff,101\non,50\non,50.5\n", "");
    const char *metric = sql("SELECT DISTINCT metric FROM results");
    assert_has(highlights("--baseline off"), "\"on\" has 50% shorter");
    tool("describe -e x --variant-title 'on=the sort with keys' --metric-title '%s=sort time'",
         metric);
    assert_has(highlights("--baseline off"),
               "the sort with keys has 50% shorter sort time than \"off\"");
    assert_has(tool("audit mail.md"), "all agree");
    assert_equal(json_at(tool("compare -e x --format json"), "comparisons.0.metric"), metric);
    assert_has(tool_fails(2, "describe -e x --metric-title none=a"), "has no metric \"none\"");
    assert_has(tool_fails(2, "describe -e x --variant-title none=a"), "has no variant \"none\"");
}

/* Cases of which those with a count of 3 or more lose 20%, for the rows that meet CONDITION. */
static const char *mail_of_counts(const char *condition)
{
    import_rows(
        "rows,count,cols,variant,tps",
        text_intern("for (n = 1; n < 5; n++) for (c = 1; c < 5; c++) for (k = 1; k < 16; k++) "
                    "for (r = 0; r < 3; r++) if (%s) { print n, c, k, \"head\", 1000 + r; "
                    "print n, c, k, \"fix\", (c < 3 ? 1000 : c < 4 ? 800 : 700) + r }",
                    condition));
    return shell("pgverdict report -e x").out;
}

TEST(a_label_explains_only_if_it_was_varied_freely)
{
    assert_has(mail_of_counts("1"), "count explains");
    assert_has(mail_of_counts("1"), "Of the 12 worst, all have count=4.");
    const char *mail = mail_of_counts("c <= n");
    assert_lacks(mail, "explains");
    assert_has(mail, "Not every combination of count with rows");
}

static const char *highlights_of_machines(const char *key, int second)
{
    import_rows(text_intern("%s,variant,tps", key),
                text_intern("for (m = 0; m < 2; m++) for (r = 0; r < 3; r++) { "
                            "name = m ? \"xeon\" : \"ryzen\"; print name, \"head\", 1000 + r; "
                            "print name, \"fix\", (m ? %d : 900) + r }",
                            second));
    return highlights("");
}

TEST(machines_agree_or_not)
{
    assert_has(highlights_of_machines("machine", 800),
               "The 2 machines agree in the one comparison");
    assert_has(highlights_of_machines("machine", 1100),
               "TPS is -10.0% on ryzen, but +10.0% on xeon.");
    assert_has(highlights_of_machines("host", 1100), "-10.0% on one, but +10.0% on another.");
}

TEST(a_change_is_never_shown_outside_its_interval)
{
    /* Every round loses 5% but the middle one, which alone sets the medians. */
    import_rows("round,variant,tps",
                "for (r = 1; r <= 9; r++) { print r, \"head\", 1000 * r + 0.5; "
                "print r, \"fix\", 1000 * r * (r == 5 ? 1.04 : 0.95) + r / 7 }");
    g_assert_cmpfloat(json_number_at(tool("compare -e x --format json"), "comparisons.0.change"), >,
                      0);
    assert_has(highlights(""), "fix has 5.0% lower TPS than head.");
    assert_has(get("mail.md"), "| 5201 | -5.0% |");
    assert_has(get("mail.md"), "This change is the interval's own estimate");
    assert_has(tool("audit mail.md"), "those hold");
}

TEST(a_filtered_report_says_so)
{
    tool("import -e x " MAILS "distributed-writes.csv");
    assert_has(
        shell("pgverdict report -e x --where 'pairs>=5'").out,
        "These results are filtered to pairs>=5, which leaves 6 of 12 comparisons. Highlights");
    assert_lacks(shell("pgverdict report -e x").out, "filtered");
}

TEST(the_authors_words_stay_as_typed)
{
    const char *words =
        "    pgbench -c 10 a\n\tSELECT count(*) FROM t WHERE a <b\n\n\n1) one\n"
        "  - see [1]: _x_\n> Is it cached?\n\n| a | b |\n|---|---|\n"
        "pgbench --client 10 --jobs 10 --time 300 --protocol prepared --progress 10 db\n";
    put("words", words);
    tool("import -e x " MAILS "row-filters.csv");
    tool("describe -e x --workload @words --title Filters --opening 'Hi all,' --closing '-- \nAnn' "
         "--highlights '- Row filters *do* help.'");
    const char *mail = tool("report -e x");
    g_assert_nonnull(strstr(mail, words));
    g_assert_true(g_str_has_prefix(mail, "Hi all,\n\nFilters\n=======\n\nHighlights\n==========\n\n"
                                         "- Row filters *do* help.\n\nWorkload\n"));
    g_assert_true(g_str_has_suffix(mail, "pgverdict.\n\n-- \nAnn\n"));
    assert_lacks(tool("report -e x --format html"), "a <b");
}

TEST(each_file_case_and_variant_is_described)
{
    put("a.yaml",
        "variants: {head: {}, fix: {title: the fix, vars: {level: $(size)}}}\n"
        "vars: {level: 1}\nrounds: 1\n"
        "cases: [{shape: narrow, vars: {size: 31337}}, {shape: wide, vars: {size: 27182}}]\n"
        "steps: [{command: echo $level, value: score}]\n");
    put("b.yaml", "variants: {head: {}, fix: {}}\nrounds: 1\n"
                  "steps: [{command: echo 4242, value: score}]\n");
    tool("run a.yaml b.yaml -e x");
    const char *mail = tool("report -e x");
    assert_has(mail, "Each run, in a (shown for shape=narrow");
    assert_has(mail, "In the commands of head: level=1");
    assert_has(mail, "size=27182");
    assert_has(mail, "Each run, in b: $ echo 4242");
    assert_has(mail, "the fix (fix): ");
    assert_has(mail, "level=\"31337\" (varies by case)");
    assert_lacks(tool("report -e x --where workload=b"), "Each run, in a");
}

TEST(variants_that_lose_most_in_one_case_share_a_highlight)
{
    import_rows("query,workers,caching,variant,metric,value",
                "for (q = 0; q < 30; q++) for (v = 0; v < 5; v++) for (r = 0; r < 3; r++) "
                "print \"q\" q, q % 2, q % 3, v ? \"v\" v : \"base-with-a-long-name\", \"time\", "
                "(1000 + r) * (q == 2 && v ? (v < 4 ? 60 + v : 2) : 1) \"ms\"");
    const char *text = highlights("");
    assert_has(text, "- Some variants are 61.0 to 63.0 times slower");
    assert_has(text, "- v4 has 100% longer time");
    assert_equal(sh("grep -c '^| *#' mail.md"), "1\n");
    tool("audit mail.md");
}

TEST(a_few_cases_get_whole_tables_before_their_rows_are_cut)
{
    tool("import -e x " MAILS "conflict-logging.csv");
    const char *by = "--by track_commit_timestamp,detect_conflict";
    highlights(by);
    assert_has(get("mail.md"), "apply_time on subscriber with test=conflicts, in s, median of 2");
    assert_equal(sh("grep -c '161.8.*378.4.*+133.8%%.*regression' mail.md"), "1\n");
    tool("audit mail.md");
    assert_has(shell("pgverdict report -e x %s --width 100", by).out, "| no-conflicts | on,on |");
}

TEST(many_outliers_share_a_footnote)
{
    import_rows("scale,variant,tps",
                "for (s = 1; s < 5; s++) for (v = 0; v < 2; v++) for (r = 0; r < 10; r++) "
                "print s, v ? \"fix\" : \"head\", s < 4 && r == s ? 500 + v : 1000 + r + v / 2");
    highlights("");
    assert_equal(sh("grep -c '^- (' mail.md; grep -c ' (1) *|' mail.md"), "1\n3\n");
    assert_has(get("mail.md"),
               "(1) One run or more lies far from the median of its side; trimming");
    assert_has(tool("compare -e x"), "One run of head (run 2) is -50% from its median");
}

TEST(a_possible_fluke_is_only_counted_beside_a_real_loss)
{
    import_rows(
        "query,variant,tps",
        "for (q = 0; q < 60; q++) for (r = 0; r < 5; r++) { print q, \"head\", 1000 + 10 * r; "
        "print q, \"fix\", (q == 1 ? 500 : q == 2 ? 976 : 1000.5) + 10 * r }");
    const char *text = highlights("");
    assert_has(text, "fix has 49% lower TPS");
    assert_has(text, "1 suspect");
    assert_lacks(text, "could be chance");
}

TEST(the_bound_on_the_rest_holds_for_rises_and_falls)
{
    import_rows("variant,tps", "split(\"1000 9000 8000 7000 6000 1600\", level); "
                               "for (v = 1; v < 7; v++) for (r = 0; r < 3; r++) "
                               "print (v > 1 ? \"v\" v : \"head\"), level[v] + r; "
                               "for (r = 0; r < 3; r++) print \"v7\", 510 * 10 ^ (r - 1)");
    assert_has(highlights(""), "The rest differ by 60% at most");
    assert_has(tool("audit mail.md"), "all agree");
    assert_has(sh("sed 's/60%% at most/49%% at most/' mail.md | pgverdict audit -"), "not true");
}

TEST(single_runs_among_the_rest_are_counted_in_plain_words)
{
    tool("import -e x " MAILS "conflict-logging.csv");
    assert_has(highlights("--by track_commit_timestamp,detect_conflict"),
               "at most: 6 without a verdict, 1 no-regression.");
    assert_lacks(sh("sed '/^Results/q' mail.md"), "too-few-runs");
    tool("audit mail.md");

    import_rows("variant,tps",
                "for (v = 0; v < 8; v++) print v ? \"v\" v : \"head\", v ? 400 * v : 100");
    assert_has(highlights(""), "3 without a verdict.");
    assert_has(tool("audit mail.md"), "all agree");
    assert_has(sh("sed 's/3 without/2 without/' mail.md | pgverdict audit -"), "not true");
}

TEST(a_step_that_takes_most_of_a_loss_back_follows_it)
{
    tool("import -e x " MAILS "slot-sync.csv");
    assert_has(highlights(""), "to 14.0 min). - v3+v2 is 105 times faster than v3");
}

TEST(a_step_that_takes_little_back_keeps_its_rank)
{
    import_text("variant,metric,value\nhead,tps,1000\nv1,tps,10\nv1+v2,tps,20\n", "");
    assert_has(highlights(""), "(from 1000 to 20). - v1+v2 has 100% higher TPS than v1");
}
