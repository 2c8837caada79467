/* Studies of many cases: their summaries, grids, choice of rows, and mail. */
#include "analysis/analyse.h"
#include "analysis/estimate/summary.h"
#include "tests/support/support.h"

#include <gsl/gsl_randist.h>

/* 2% of noise in each run, and SHARED more that all cases of a side's round have in common. */
static gboolean covers_no_change(gsl_rng *random, int runs, double shared)
{
    g_autoptr(Results) results = results_new();
    Revision *revision = results_add_revision(results, NULL, NULL, NULL);
    const Metric *metric = results_metric(results, (Metric){"tps", "tps", BETTER_HIGHER, TRUE});
    for (int i = 0; i < 2 * runs; i++) {
        double luck = gsl_ran_gaussian(random, shared);
        for (int k = 0; k < 20; k++) {
            Run *run = results_add_run(
                results, results_variant(results, revision, i % 2 ? "patched" : "head"),
                labels_with(NULL, "case", text_intern("%d", k)), (Origin){0});
            run->round = i / 2 + 1;
            results_add_figure(results, run,
                               (Figure){.metric = metric,
                                        .node = text_intern_string(""),
                                        .value = exp(luck + gsl_ran_gaussian(random, 0.02))});
        }
    }
    g_autoptr(Study) study =
        study_new(results, &(StudyOptions){.criteria = DEFAULT_CRITERIA}, NULL);
    Percentages size = summary_of(study->comparisons, NULL, DEFAULT_CRITERIA).size;
    return size.low <= 0 && 0 <= size.high;
}

TEST(the_interval_allows_for_noise_that_a_round_shares)
{
    enum { TRIALS = 400 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    const struct {
        int runs;
        double shared;
    } rows[] = {{1, 0}, {2, 0.03}, {3, 0}, {3, 0.03}, {6, 0.03}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        int covered = 0;
        for (int trial = 0; trial < TRIALS; trial++)
            covered += covers_no_change(random, rows[i].runs, rows[i].shared);
        g_assert_cmpfloat(covered, >=, 0.93 * TRIALS);
        g_assert_cmpint(covered, <, TRIALS);
    }
    gsl_rng_free(random);
}

/* 360 cases. Text is 20% faster, and one int case 50% slower. */
static void import_study(const char *name, double text_time)
{
    sh("awk -v t=%g 'BEGIN { print \"type,memory,rows,cols,variant,metric,unit,value\"; "
       "split(\"int text uuid\", T); split(\"8MB 64MB 1GB\", M); "
       "for (a = 1; a <= 3; a++) for (m = 1; m <= 3; m++) for (r = 1; r <= 10; r++) for (c = 1; c "
       "<= 4; c++) "
       "for (s = 0; s < 2; s++) for (k = 0; k < 3; k++) { v = 100 + k * 0.137 + r * 1.01; "
       "if (s && a == 2) v *= t; if (s && a m r c == \"1372\") v *= 1.5; "
       "print T[a] \",\" M[m] \",\" r * 1000 \",\" c \",\" (s ? \"patched\" : \"head\") "
       "\",time,ms,\" v } }' >s.csv",
       text_time);
    tool("import -e %s s.csv", name);
}

TEST(the_mail_names_the_label_and_the_worst_case)
{
    import_study("x", 0.8);
    tool("report -e x -o out");
    const char *mail = get("out/x.md");
    assert_has(mail, "type explains");
    assert_has(mail, "-20.0% for text");
    assert_has(mail, "+50.0%");
    assert_has(mail, "x.html and x.csv");
    assert_has(mail, "not known to be interleaved");
    assert_equal(
        sh("awk 'length > 72 || NR > 150' out/x.md; wc -l <out/x.csv | tr -d ' '; ls out/*.png"),
        "361\nout/x-heatmap-time.png\n");
    assert_has(get("out/x.html"), "<table class=\"long\">");
    assert_has(tool("report -e x --full"), "Detailed results");
}

TEST(summaries_are_for_the_whole_and_each_value)
{
    import_study("x", 0.8);
    const char *json = tool("compare -e x --format json --top 1");
    assert_equal(json_at(json, "summaries.0.cases"), "360");
    assert_equal(json_at(json, "summaries.0.verdicts.regression"), "1");
    assert_has(json_at(json, "summaries.*.labels"), "8MB");
    assert_equal(json_at(json, "comparisons.*.labels.rows"), "7000");
}

TEST(rows_are_picked_by_range_and_verdict)
{
    import_study("x", 0.8);
    assert_equal(
        json_at(tool("compare -e x --format json --where 'memory>=64MB' --where 'rows>9000' "
                     "--where 'cols<2' --where type=int"),
                "comparisons.*.labels.memory"),
        "64MB 1GB");
    assert_has(tool("compare -e x --where verdict=regression"), "These are 1 of 360 rows");
    tool_fails(1, "compare -e x --where verdict=improvement --fail-on regression");
    assert_has(tool_fails(2, "compare -e x --where verdict=bad"), "no verdict");
    assert_has(tool_fails(2, "compare -e x --sort colour"), "no run has that label");
}

TEST(a_pivot_has_marks_and_sizes_in_order)
{
    import_study("x", 0.8);
    const char *text = tool("compare -e x --pivot type/memory");
    assert_has(text, "type 8MB 64MB 1GB");
    assert_has(text, "text -20.0^ -20.0^ -20.0^");
    assert_has(text, "+1.0!");
    assert_has(tool_fails(2, "compare -e x --pivot type,rows/type"), "twice");
}

TEST(a_large_page_has_its_pivot_once_and_every_case)
{
    import_study("x", 0.8);
    put("page", shell("pgverdict report -e x --pivot type/memory --format html").out);
    assert_equal(sh("grep -c 'with memory across:' page"), "1\n");
    assert_has(get("page"), "<table class=\"long\">");
}

TEST(two_revisions_get_a_summary_and_their_names)
{
    import_study("x@v10", 0.6);
    import_study("x@v9", 0.8);
    assert_has(tool("history -e x v9 v10"), "-25.0% for text");
    assert_has(tool("report -e x@v9 -e x@v10"), "x, revision v10");
    Outcome history = shell("pgverdict history -e x --versions --format json");
    assert_equal(json_at(history.out, "versions.0.revision"), "v9");
    assert_has(history.err, "order of their versions");
}

TEST(a_third_build_is_set_against_the_second)
{
    import_text("variant,tps\nhead,100.1\nhead,101.3\na,80.2\na,81.1\na+b,96.2\na+b,97.3\n", "");
    assert_has(tool("report -e x"), "a+b against a");
}

TEST(a_wrapped_command_can_be_pasted)
{
    put("x.yaml",
        "variants: {head: {}, patched: {}}\nrounds: 1\nsteps:\n  - value: score\n"
        "    command: printf '%s\\n' --first-long-option --second-long-option 'a quoted "
        "word or two' --third-long-option --fourth-long-option --fifth-long-option-too | wc -l\n");
    tool("run x.yaml");
    assert_equal(
        sh("pgverdict report -e x | sed -n '/printf/,/wc -l/p' | sed '1s/[$]//' | sh | tr -d ' '"),
        "6\n");
}

/* Sixty nights at commits that change with every second one. AWK gives series s its value on night
 * n. */
static const char *history_of(const char *awk)
{
    sh("rm -f pgverdict.db; awk 'BEGIN { print \"revision,date,commit,config,case,metric,value\"; "
       "for (n = 0; n < 60; n++) "
       "for (s = 0; s < 12; s++) printf \"n%%d,%%d-01-01,abcdef%%d,%%s,%%d,tps,%%f\\n\", n, 1960 + "
       "n + 10, n / 2, "
       "s < 4 ? \"arm\" : \"x86\", s, (%s) + (n * 7 + s) %% 5 / 10 }' >h.csv",
       awk);
    tool("import -e x h.csv");
    return tool("history -e x");
}

TEST(a_history_leads_with_the_revision_that_moved_the_series)
{
    assert_has(history_of("n >= 30 && s < 4 ? 900 : 1000"),
               "n30 (commit abcdef15) moved 4 series, mostly config=arm");
    assert_has(history_of("n >= 31 && s < 4 ? 900 : 1000"), "the machine's doing");
}

TEST(small_steps_and_second_peaks_are_no_regressions)
{
    assert_has(history_of("n >= 30 ? 990 : 1000"), "no-regression");
    tool("history -e x --fail-on-steps");
    assert_has(history_of("n >= 30 && n % 2 ? 900 : 1000"), "No step is in view");
    assert_has(history_of("n >= 48 && n % 2 ? 900 : 1000"), "No step is in view");
    history_of("n == 55 || n == 59 ? 900 : 1000");
    tool("history -e x --fail-on regression");
}

TEST(long_labels_in_a_chart_keep_what_differs)
{
    import_text(
        sh("echo query,variant,tps; for k in left right; do for v in head,10 head,11 fix,12 "
           "fix,13; do "
           "echo select_a_great_many_columns_from_${k}_join_of_a_great_many_tables,$v; done; done"),
        "");
    tool("plot changes -e x -o c.svg");
    assert_has(get("c.gp"), "left_join");
    assert_has(get("c.gp"), "right_join");
}
