#include "tests/support/nights.h"
#include "tests/support/support.h"

static const double WOBBLE[] = {0.4, -0.9, 1.1, -0.3, 0.7, -1.2, 0.1, 0.9, -0.6, -0.2, 0.5};

/* COUNT nights at about 1000 tps, which are FACTOR times that from night FROM on. */
static void import_nights(int count, int from, double factor, int new_machine_from)
{
    g_autoptr(GString) text = g_string_new("revision,date,commit,machine,metric,value\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "n%d,2025-%02d-%02d,c%07d,%s,tps,%.2f\n", i, 1 + i / 28,
                               1 + i % 28, i, i < new_machine_from ? "old" : "new",
                               (1000 + 10 * WOBBLE[i % G_N_ELEMENTS(WOBBLE)]) *
                                   (i < from ? 1 : factor));
    import_text(text->str, "");
}

static const char *history(const char *options, const char *path)
{
    return json_at(tool("history -e x --format json %s", options), path);
}

TEST(a_step_has_its_place_commits_and_size)
{
    import_nights(40, 25, 0.9, 99);
    assert_equal(history("", "series.0.changes.*.revision"), "n25");
    assert_near(json_number_at(tool("history -e x --format json"), "series.0.changes.0.change"),
                -10, 0.05);
    assert_has(tool("history -e x"), "n25 c0000024..c0000025");
    assert_has(tool("history -e x --format csv"), ",step,");
    tool("history -e x --fail-on regression");
}

TEST(the_window_narrows_the_view_and_moves_no_step)
{
    import_nights(40, 25, 0.9, 99);
    assert_equal(history("--last 16", "series.0.changes.*.revision"), "n25");
    assert_equal(history("--last 2", "series.0.points.*.revision"), "n38 n39");
    assert_equal(history("--since 2025-02-11", "series.0.points.*.revision"), "n38 n39");
    assert_equal(history("--until 2025-01-20", "series.0.changes.*.revision"), "");
    assert_has(tool("history -e x --last 2"), "raises no alarm");
    assert_has(tool_fails(2, "history -e x --since 2030-01-01"), "in that time");
    assert_has(tool_fails(2, "history -e x --since soon"), "must be a date");
}

TEST(another_machine_is_another_series)
{
    import_nights(40, 20, 0.5, 20);
    assert_equal(history("", "series.*.machine"), "new old");
    assert_has(tool("history -e x"), "No step is in view");
}

TEST(a_loss_fails_on_its_first_night_until_it_is_accepted)
{
    import_nights(30, 29, 0.9, 99);
    tool_fails(1, "history -e x --fail-on regression");
    assert_has(tool_fails(2, "accept -e x"), "needs a --note");
    assert_has(tool_fails(2, "accept -e x@n7 --note fine"), "no series has a step");
    tool("accept -e x --note 'checksums are on'");
    tool("history -e x --fail-on regression");
    tool("accept -e x --undo");
    tool_fails(1, "history -e x --fail-on regression");
}

TEST(an_accepted_step_stays_quiet_and_shows_its_note)
{
    import_nights(40, 25, 0.9, 99);
    tool_fails(1, "history -e x --fail-on-steps");
    tool("accept -e x@n25 --note 'checksums are on'");
    assert_has(tool("history -e x --fail-on-steps"), "Accepted: checksums are on");
}

TEST(pages_have_a_chart_with_the_step)
{
    import_nights(40, 25, 0.9, 99);
    tool("history -e x -o out");
    assert_has(get("out/x-history.md"), ".png");
    assert_has(get("out/x-history.html"), "<svg");
    assert_has(sh("cat out/*.gp"), "set arrow from 24.5");
}

TEST(steps_are_found_as_well_as_documented)
{
    g_assert_cmpfloat(nights_score_steps((Nights){200, 1, 0.03}, 500).f1, >, 0.87);
    g_assert_cmpfloat(nights_score_steps((Nights){200, 3, 0.05}, 300).f1, >, 0.97);
    g_assert_cmpfloat(nights_score_steps((Nights){200, 1, 0.05, 0.02}, 300).f1, >, 0.95);
    g_assert_cmpfloat(nights_score_steps((Nights){200, .correlation = 0.5}, 300).alarms, <, 0.05);
}

TEST(the_newest_point_is_judged_as_well_as_documented)
{
    g_assert_cmpfloat(nights_newest_alarms((Nights){30}, 0.1, 1000), >, 0.9);
    g_assert_cmpfloat(nights_newest_alarms((Nights){30}, 0, 3000), <, 0.01);
}

/* The machine is twice as fast for v2, which must not count as a change in the patch. */
static void import_versions(void)
{
    static const struct {
        const char *revision, *candidate, *machine;
        double head, patched;
    } versions[] = {{"v1", "first", "a", 1000, 800},
                    {"v2", "second", "b", 2000, 1600},
                    {"v3", "third", "b", 2000, 1900}};
    g_autoptr(GString) text = g_string_new("revision,date,machine,variant,metric,value\n");
    for (int v = 0; v < 3; v++)
        for (int i = 0; i < 10; i++)
            g_string_append_printf(text, "%s,2025-01-0%d,%s,%s,tps,%.3f\n", versions[v].revision,
                                   v + 1, versions[v].machine,
                                   i < 5 ? "head" : versions[v].candidate,
                                   (i < 5 ? versions[v].head : versions[v].patched) *
                                       (1 + WOBBLE[(i + v) % 11] / 200));
    import_text(text->str, "");
}

TEST(each_version_is_set_against_its_own_baseline)
{
    import_versions();
    assert_equal(history("", "versions.*.revision"), "v1 v2 v3");
    assert_near(json_number_at(tool("history -e x --format json"), "versions.1.change"), -20, 0.03);
    assert_has(tool("history -e x"), "the machine is b, not a");
    assert_has(tool("history -e x --versions --format csv"), "v3,2025-01-03,head,third");
}

TEST(two_versions_differ_only_if_the_cost_does)
{
    import_versions();
    assert_equal(history("v1 v2", "differences.0.verdict"), "unchanged");
    assert_equal(history("v2 v3", "differences.0.verdict"), "improvement");
    assert_near(json_number_at(tool("history -e x v2 v3 --format json"), "differences.0.estimate"),
                18.75, 0.04);
    tool_fails(1, "history -e x v3 v2 --fail-on regression");
    assert_has(tool_fails(2, "history -e x v1 v9"), "no revision \"v9\"");
    assert_has(tool_fails(2, "history -e x v1"), "two different revisions");
}

TEST(any_against_any_is_never_paired_and_says_so)
{
    g_autoptr(GString) text = g_string_new("revision,date,variant,round,metric,value\n");
    for (int i = 0; i < 16; i++)
        g_string_append_printf(text, "r%d,2025-01-0%d,head,%d,tps,%.2f\n", i / 8, 1 + i / 8,
                               1 + i % 8, (i < 8 ? 100 : 90) + WOBBLE[i % 11]);
    import_text(text->str, "");
    const char *json = tool("compare -e x --against x@r0 --format json");
    assert_equal(json_at(json, "comparisons.0.baseline.variant"), "r0:head");
    assert_equal(json_at(json, "comparisons.0.paired"), "false");
    assert_equal(json_at(json, "comparisons.0.verdict"), "suspect");
    assert_has(json, "not interleaved");
    assert_has(tool("compare -e x --against x@r0"), "not interleaved");
    assert_has(tool_fails(2, "compare -e x --against x@r0 --variant new"), "no variant \"new\"");
    assert_has(tool_fails(2, "compare -e x --against x"), "both name");
}

TEST(an_alarm_under_a_narrow_margin_can_be_accepted)
{
    g_autoptr(GString) text = g_string_new("revision,date,metric,value\n");
    for (int i = 1; i <= 20; i++)
        g_string_append_printf(text, "n%d,2025-01-%02d,tps,%.2f\n", i, i,
                               (i < 20 ? 1000 : 985) + WOBBLE[i % 11]);
    import_text(text->str, "");
    tool_fails(1, "history -e x --margin 1 --fail-on regression");
    tool("accept -e x --margin 1 --note fine");
    tool("history -e x --margin 1 --fail-on regression");
}

TEST(a_night_that_failed_does_not_pass)
{
    import_nights(20, 99, 1, 99);
    put("night.csv", "machine,status,metric,value\nold,failed,tps,1\n");
    tool("import -e x@lost --date 2025-03-01 night.csv");
    assert_has(tool_fails(2, "history -e x --fail-on regression"), "the runs of x@lost failed");
    assert_lacks(tool("history -e x"), "raises no alarm");
    tool("history -e x --format json");
    tool("history -e x --format csv");
    tool("history -e x -o out");
    tool("history -e x --fail-on regression --until 2025-02-01");
}

TEST(a_gate_names_the_series_that_it_cannot_judge)
{
    import_text("revision,date,n,metric,value\na,2025-01-01,1,tps,9\na,2025-01-01,2,tps,9\n"
                "b,2025-01-02,1,tps,9\n",
                "");
    assert_has(tool_fails(2, "history -e x --fail-on regression"), "with n=2");
    assert_has(tool_fails(2, "history -e x --versions --fail-on regression"), "leaves out");
    assert_has(tool_fails(2, "history -e x a b --fail-on-steps"), "not shown");
}

TEST(versions_on_two_machines_are_told_apart)
{
    import_text("machine,variant,tps\na,head,10\na,new,9\nb,head,20\nb,new,21\n", "");
    assert_has(tool("history -e x"), "machine revision change");
}

/* A revision for each NAME=LEVEL of LEVELS, with RUNS runs. Those of nights get dates. */
static void import_levels(const char *levels, int runs, gboolean are_nights)
{
    g_autoptr(GString) text =
        g_string_new(are_nights ? "date,commit,revision,run,tps\n" : "revision,run,tps\n");
    g_auto(GStrv) words = g_strsplit(levels, " ", -1);
    for (int i = 0; words[i]; i++)
        for (int run = 0; run < runs; run++) {
            const char *sign = strchr(words[i], '=');
            if (are_nights)
                g_string_append_printf(text, "2025-01-%02d,c%07d,n%d", i + 1, i, i);
            else
                g_string_append_len(text, words[i], sign - words[i]);
            g_string_append_printf(text, ",%d,%.3f\n", run + 1,
                                   g_ascii_strtod(sign ? sign + 1 : words[i], NULL) *
                                       (1 + WOBBLE[(i * runs + run) % 11] / 400));
        }
    import_text(text->str, "");
}

static double number(const char *options, const char *path)
{
    return json_number_at(tool("history -e x --format json %s", options), path);
}

TEST(a_large_step_needs_no_four_nights_a_side)
{
    import_levels("1000 400 400 800 800", 3, TRUE);
    assert_equal(history("", "series.0.changes.*.revision"), "n1 n3");
    assert_near(number("", "series.0.changes.0.change"), -60, 0.01);
    tool_fails(1, "history -e x --fail-on-steps");
    tool_fails(1, "history -e x --until 2025-01-02 --fail-on regression");
}

TEST(a_short_level_does_not_swell_the_step_beside_it)
{
    import_levels("700 700 700 900 900 2300 2300 2300 2300 3800 3800", 1, TRUE);
    assert_equal(history("", "series.0.changes.*.revision"), "n3 n5 n9");
    assert_near(number("", "series.0.changes.1.change"), 155.6, 0.01);
}

TEST(bad_nights_are_no_step_however_well_their_runs_agree)
{
    import_levels("1000 1000 1000 1000 1000 100 1000 1000 1000 500 500 1000 1000 1000", 3, TRUE);
    assert_equal(history("", "series.0.changes.*.revision"), "");
}

TEST(a_worse_night_before_does_not_switch_the_alarm_off)
{
    import_levels("1000 1000 1000 1000 1000 1000 1000 100 1000 1000 500", 3, TRUE);
    tool_fails(1, "history -e x --fail-on regression");
}

TEST(a_like_night_before_holds_the_alarm_back_for_one_night)
{
    import_levels("1000 1000 1000 1000 1000 1000 1000 500 1000 1000 500 500", 3, TRUE);
    tool("history -e x --until 2025-01-11 --fail-on regression");
    tool_fails(1, "history -e x --fail-on regression");
}

TEST(a_rows_level_is_what_its_change_is_measured_from)
{
    import_levels("1000 1000 1000 1000 1000 1000 1000 500 1000 1000 500 500", 1, TRUE);
    assert_near(number("", "series.0.newest.level"), 1000, 0.01);
    assert_has(tool("history -e x"), "999.7 0.2% -49.9%");
    assert_near(g_ascii_strtod(sh("pgverdict history -e x --format csv | tail -1 | "
                                  "awk -F, '{ print $11 * (1 + $13 / 100) / $9 }'"),
                               NULL),
                1, 1e-4);
}

TEST(a_slope_is_one_drift_with_its_total)
{
    g_autoptr(GString) text = g_string_new("revision,date,metric,value\n");
    for (int i = 0; i < 80; i++)
        g_string_append_printf(text, "n%d,2025-%02d-%02d,tps,%.2f\n", i, 1 + i / 28, 1 + i % 28,
                               1000 * pow(0.8, CLAMP(i - 20, 0, 40) / 40.0) + 3 * WOBBLE[i % 11]);
    import_text(text->str, "");
    assert_equal(history("", "series.0.changes.*.kind"), "drift");
    assert_near(number("", "series.0.changes.0.change"), -20, 0.02);
    assert_has(tool("history -e x"), "drift: n21 to n60");
    assert_equal(history("--last 30", "series.0.changes.*.kind"), "drift");
    tool_fails(1, "history -e x --fail-on-steps");
    tool("accept -e x@n21 --note 'the table grows'");
    assert_has(tool("history -e x --fail-on-steps"), "Accepted: the table grows");
    assert_equal(history("", "series.0.changes.*.kind"), "drift");
}

static void import_slide(int from, int to)
{
    g_autoptr(GString) text = g_string_new("revision,date,metric,value\n");
    for (int i = from; i < to; i++)
        g_string_append_printf(text, "n%d,2025-%02d-%02d,tps,%.2f\n", i, 1 + i / 28, 1 + i % 28,
                               1000 * pow(0.995, MAX(i - 20, 0)) + 3 * WOBBLE[i % 11]);
    put(text_intern("%d.csv", from), text->str);
    tool("import -e x %d.csv", from);
}

TEST(an_accepted_drift_that_goes_on_fails_the_gate_again)
{
    import_slide(0, 60);
    tool("accept -e x@n40 --note 'the table grows'");
    tool("history -e x --fail-on-steps");
    tool("accept -e x@n40 --undo");
    tool_fails(1, "history -e x --fail-on-steps");
    tool("accept -e x@n40 --note 'the table grows'");
    import_slide(60, 62);
    tool("history -e x --fail-on-steps");
    import_slide(62, 90);
    tool_fails(1, "history -e x --fail-on-steps");
}

TEST(a_steep_slope_is_no_step_a_night)
{
    import_levels("1000 1000 1000 1000 1000 1000 1000 1000 1000 1000 950 902 857 815 774 735 698 "
                  "663 663 663 663 663 663",
                  3, TRUE);
    assert_equal(history("", "series.0.changes.*.kind"), "drift");
}

TEST(short_series_and_slopes_are_read_as_well_as_documented)
{
    g_assert_cmpfloat(nights_score_steps((Nights){10, .runs = 3}, 1000).alarms, <, 0.01);
    g_assert_cmpfloat(nights_score_steps((Nights){10, 1, 0.2, .runs = 3, .place = 8}, 300).f1, >,
                      0.9);
    g_assert_cmpfloat(nights_score_steps((Nights){60, .slope = -0.2}, 300).drifts, >, 0.85);
}

TEST(a_change_of_machine_is_not_blamed_on_a_commit)
{
    import_nights(40, 20, 0.5, 20);
    assert_equal(history("--ignore machine", "series.0.changes.*.cause"), "machine");
    const char *text = tool("history -e x --ignore machine");
    assert_has(text, "no commit is to blame: the machine is new, not old");
    assert_lacks(text, "c0000019..c0000020");
}

TEST(each_release_is_set_against_the_one_before_and_the_first)
{
    import_levels("17.10=1200 9.6=1000 10=400 17.1=800 17.2=800", 3, FALSE);
    assert_equal(history("", "series.0.points.*.revision"), "9.6 10 17.1 17.2 17.10");
    assert_equal(history("", "series.0.changes.*.revision"), "10 17.1 17.10");
    assert_near(number("", "series.0.points.4.against_previous.change"), 50, 0.02);
    assert_near(number("", "series.0.points.4.against_first.change"), 20, 0.03);
    assert_has(tool("history -e x --format markdown"), "from 9.6");
    tool_fails(1, "history -e x --fail-on-steps");
    tool("accept -e x@10 --note known");
    tool("history -e x --fail-on-steps -o out");
    assert_has(sh("cat out/*.gp"), "\"17.1\" 2, \"17.2\" 3, \"17.10\" 4");
}

TEST(a_suite_adds_up_the_queries_that_every_release_has)
{
    import_text("version,query,time_ms\n9.6,a,100\n9.6,b,300\n10,a,50\n10,b,150\n10,c,999\n"
                "11,a,200\n11,b,150\n11,c,999\n",
                "");
    assert_equal(history("--along version", "suites.0.total.*.revision"), "9.6 10 11");
    assert_near(number("--along version", "suites.0.total.2.value"), 350, 1e-9);
    assert_near(number("--along version", "suites.0.geomean.2.against_previous"), 100, 1e-9);
    assert_has(tool("history -e x --along version"), "at every release: (query=c)");
    assert_has(tool_fails(2, "history -e x --along versoin"), "version");
}

TEST(variants_can_be_releases)
{
    import_text("variant,tps\nmaster,30\npg17,20\npg9.6,10\n", "");
    assert_equal(history("--along variant", "series.0.points.*.revision"), "pg9.6 pg17 master");
}

TEST(a_version_is_no_decimal)
{
    import_text("version,fill,variant,value\n17.1,1.5,a,1\n17.1,1.5,b,1\n17.9,1.25,a,1\n"
                "17.9,1.25,b,1\n17.10,1.25,a,1\n17.10,1.25,b,1\n",
                "--metric tps");
    const char *path = "comparisons.*.labels.version";
    assert_equal(json_at(tool("compare -e x --where 'version>17.1' --format json"), path),
                 "17.9 17.10");
    assert_equal(json_at(tool("compare -e x --where 'fill>1.3' --format json"), path), "17.1");
}

TEST(all_experiments_say_which_got_slower_since_a_date)
{
    import_nights(40, 25, 0.9, 99);
    put("once.csv", "variant,n,tps\nhead,1,5\n");
    tool("import -e once once.csv");
    assert_equal(json_at(tool("history --all --format json"), "series.*.experiment"), "once x");
    const char *text = tool("history --all --since 2025-01-20");
    assert_has(text, "Worse: 1 series, in x.");
    assert_has(text, "n25 2025-01-26 c0000024..c0000025");
    assert_has(text, "Too few revisions to tell: once.");
    assert_has(tool("history --all --since 2025-02-01"), "No series is worse");
    assert_equal(json_at(tool("history --all --where n=1 --format json"), "series.*.experiment"),
                 "once");
    tool("history --all --fail-on regression");
    tool_fails(1, "history --all --fail-on-steps");
    assert_has(tool_fails(2, "history --all --metric none"), "\"none\"");
    assert_has(tool_fails(2, "history --all -e x"), "not for --all");
}

TEST(a_date_names_the_revision_that_was_then_the_newest)
{
    import_nights(40, 25, 0.9, 99);
    assert_has(tool("compare -e x --against x@2025-01-30"), "n27:default");
    assert_has(tool("export -e x@2025-01-02"), ",n1,");
    assert_has(tool("accept -e x@2025-01-26 --note fine"), "x@n25");
    assert_has(tool_fails(2, "show -e x@2024-12-31"), "no revision as early as");
    assert_has(tool_fails(2, "remove -e x@2025-01-30 --yes"), "no revision");
}

/* Times of four queries, which are 200 times as long from night or release FROM on. */
static const char *history_of_times(const char *columns, const char *revision, int from)
{
    import_text(sh("awk 'BEGIN { print \"%s,query,metric,value\"; for (n = 10; n < 28; n++) "
                   "for (q = 0; q < 4; q++) for (r = 0; r < 3; r++) print %s \",q\" q \",time,\" "
                   "(n < %d ? 1 : 200) * (100 + (n * 7 + q + r) %% 5 / 10) \"ms\" }'",
                   columns, revision, from),
                "");
    const char *text = tool("history -e x --full");
    assert_has(text, "200x slower");
    assert_lacks(text, "x higher");
    assert_lacks(text, "x%");
    return text;
}

TEST(a_much_longer_time_is_slower_among_nights)
{
    const char *night = "\"n\" n \",2025-01-\" n";
    assert_has(history_of_times("revision,date", night, 20), "moved 4 series, by 200x slower");
    assert_has(tool("history --all"), "200x slower");
    tool("history -e x --where query=q0 -o out");
    assert_has(sh("cat out/*.gp"), "200x slower");
    sh("rm pgverdict.db");
    assert_has(history_of_times("revision,date", night, 27), "x slower)");
}

TEST(a_much_longer_time_is_slower_among_releases)
{
    assert_has(history_of_times("revision", "\"17.\" n", 20), "18 releases");
}
