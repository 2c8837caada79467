/* Sides that did not do the same work, or did not run together, get no ordinary verdict. */
#include "analysis/analyse.h"
#include "model/counters.h"
#include "model/facts.h"
#include "tests/support/support.h"

#define GATE " --fail-on regression"

typedef struct {
    Results *results;
    const char *session;
    int sequence;
} Lab;

static void lab_clear(Lab *lab)
{
    results_free(lab->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lab, lab_clear)

static Lab lab_new(void)
{
    Lab lab = {.results = results_new(), .session = text_intern_string("monday")};
    results_add_revision(lab.results, "e", "1", "2025-01-01");
    return lab;
}

static void add_figure(Lab *lab, Run *run, Metric metric, double value)
{
    results_add_figure(lab->results, run,
                       (Figure){.metric = results_metric(lab->results, metric),
                                .node = text_intern_string(""),
                                .value = value});
}

/* A run as the harness makes it, near LEVEL. It has failed if that is 0. */
static Run *add_run(Lab *lab, const char *variant, int round, double level)
{
    Results *results = lab->results;
    Run *run =
        results_add_run(results, results_variant(results, results->revisions->pdata[0], variant),
                        NULL, (Origin){0});
    RunDetails *details = results_edit_run(results, run);
    run->round = round;
    details->session = lab->session;
    details->sequence = ++lab->sequence;
    if (level == 0)
        details->failure = "it crashed";
    else
        add_figure(lab, run, (Metric){"tps", "tps", BETTER_HIGHER, TRUE},
                   level + lab->sequence * 7 % 5 * 0.13);
    return run;
}

static void add_rounds(Lab *lab, int first, int last, double head, double patched)
{
    for (int round = first; round <= last; round++) {
        add_run(lab, "head", round, head);
        add_run(lab, "patched", round, patched);
    }
}

/* The last comparison's verdict, runs and findings: "invalid 3/3 result-changed". */
static const char *outcome(const Lab *lab)
{
    g_autoptr(Study) study =
        study_new(lab->results, &(StudyOptions){.criteria = DEFAULT_CRITERIA}, NULL);
    const Comparison *one = study->comparisons->pdata[study->comparisons->len - 1];
    const char *text = text_intern("%s %u/%u", verdict_name(one->verdict),
                                   side_count(one->baseline), side_count(one->candidate));
    ARRAY_FOREACH(const Finding, finding, one->findings)
        text = text_intern("%s %s", text, finding_code_name(finding->code));
    return text;
}

/* Three rounds of a gain. VALUES has a character for each run's fact under KEY, head's first. */
static const char *outcome_with_facts(const char *kind, const char *key, const char *values)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 3, 1000, 2000);
    ARRAY_FOREACH(Run, run, lab.results->runs) {
        char value = values[run_index % 2 * 4 + run_index / 2];
        if (value != '-')
            results_set_facts(lab.results, run, "", kind,
                              labels_with(NULL, key, text_intern("%c", value)));
    }
    return outcome(&lab);
}

TEST(a_timed_step_must_give_the_same_result_if_it_repeats_it)
{
    const char *kind = FACTS_RESULT_PREFIX "tps";
    assert_equal(outcome_with_facts(kind, PART_RESULT, "aaa aaa"), "improvement 3/3");
    assert_equal(outcome_with_facts(kind, PART_RESULT, "aaa bbb"), "invalid 3/3 result-changed");
    assert_equal(outcome_with_facts(kind, PART_ROWS, "555 444"), "invalid 3/3 result-changed");
    assert_equal(outcome_with_facts(kind, PART_ORDER, "aaa bbb"), "invalid 3/3 order-changed");
    assert_equal(outcome_with_facts(kind, PART_RESULT, "abc def"), "improvement 3/3");
    assert_equal(outcome_with_facts(kind, PART_RESULT, "aaa b--"), "improvement 3/3");
    assert_equal(outcome_with_facts(FACTS_RESULT_PREFIX "other", PART_RESULT, "aaa bbb"),
                 "improvement 3/3");
}

TEST(errors_count_when_one_side_has_far_more)
{
    assert_equal(outcome_with_facts(FACTS_ERRORS, ERRORS_COUNT, "--- 111"),
                 "invalid 3/3 one-sided-errors");
    assert_equal(outcome_with_facts(FACTS_ERRORS, ERRORS_COUNT, "3-7 ---"),
                 "invalid 3/3 one-sided-errors");
    assert_has(outcome_with_facts(FACTS_ERRORS, ERRORS_COUNT, "333 444"), "invalid");
    assert_equal(outcome_with_facts(FACTS_ERRORS, ERRORS_COUNT, "--- -1-"),
                 "improvement 3/3 server-errors");
    assert_has(outcome_with_facts(FACTS_ERRORS, ERRORS_COUNT, "111 111"), "improvement");
    assert_has(outcome_with_facts(FACTS_ERRORS, ERRORS_COUNT, "345 879"), "improvement");
}

TEST(failed_transactions_count_when_one_side_has_far_more)
{
    static const struct {
        double head, patched;
        const char *verdict;
    } cases[] = {
        {0, 300, "invalid"}, {300, 0, "invalid"}, {0, 3, "improvement"}, {250, 300, "improvement"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Lab) lab = lab_new();
        add_rounds(&lab, 1, 3, 1000, 2000);
        ARRAY_FOREACH(Run, run, lab.results->runs) {
            add_figure(&lab, run, (Metric){"processed", ""}, 1000);
            add_figure(&lab, run, (Metric){"failed", ""},
                       run_index % 2 ? cases[i].patched : cases[i].head);
        }
        assert_has(outcome(&lab), cases[i].verdict);
    }
}

TEST(crashes_count_until_they_are_mended)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 3, 1000, 2000);
    add_rounds(&lab, 4, 4, 1000, 0);
    assert_equal(outcome(&lab), "improvement 3/3");
    add_rounds(&lab, 4, 4, 1000, 2000);
    add_rounds(&lab, 5, 5, 1000, 0);
    assert_equal(outcome(&lab), "invalid 4/4 one-sided-failures");
    lab.session = text_intern_string("tuesday");
    add_rounds(&lab, 5, 5, 1000, 2000);
    assert_equal(outcome(&lab), "improvement 5/5");
}

TEST(crashes_on_both_sides_are_nobodys_fault)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 3, 1000, 2000);
    add_rounds(&lab, 4, 5, 1000, 0);
    add_rounds(&lab, 6, 6, 0, 2000);
    assert_equal(outcome(&lab), "improvement 3/3");
}

TEST(a_repeated_round_replaces_the_first_try)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 3, 1000, 0);
    lab.session = text_intern_string("tuesday");
    add_rounds(&lab, 1, 3, 700, 700);
    assert_equal(outcome(&lab), "no-regression 3/3");
}

TEST(a_round_that_spans_two_sessions_is_left_out_with_a_note)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 3, 1000, 1000);
    add_run(&lab, "head", 4, 1000);
    lab.session = text_intern_string("tuesday");
    add_run(&lab, "patched", 4, 700);
    assert_equal(outcome(&lab), "no-regression 3/3");
    g_autoptr(Study) study =
        study_new(lab.results, &(StudyOptions){.criteria = DEFAULT_CRITERIA}, NULL);
    assert_has(array_at(study->notes, 0), "2 good runs are not counted");
}

TEST(a_late_variant_meets_only_its_own_rounds)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 4, 1000, 1000);
    lab.session = text_intern_string("tuesday");
    for (int round = 5; round <= 7; round++) {
        add_run(&lab, "head", round, 700);
        add_run(&lab, "v2", round, 700);
    }
    assert_equal(outcome(&lab), "no-regression 3/3");
}

TEST(sides_that_ran_apart_get_no_verdict_that_drift_could_explain)
{
    static const struct {
        double level;
        const char *verdict;
    } cases[] = {{700, "regression"},    {900, "suspect"},        {1000, "inconclusive"},
                 {1150, "inconclusive"}, {1240, "no-regression"}, {1400, "improvement"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Lab) lab = lab_new();
        for (int run = 0; run < 6; run++)
            add_run(&lab, run < 3 ? "head" : "patched", run % 3 + 1,
                    run < 3 ? 1000 : cases[i].level);
        assert_equal(outcome(&lab), text_intern("%s 3/3 not-interleaved", cases[i].verdict));
    }
}

TEST(the_turns_of_an_earlier_release_are_pointed_out)
{
    g_auto(Lab) lab = lab_new();
    add_rounds(&lab, 1, 3, 1000, 2000);
    results_newest_revision(lab.results)->facts = labels_with(NULL, FACT_TURNS, "1");
    Run *run = lab.results->runs->pdata[0];
    add_figure(&lab, run, (Metric){"checkpoints", ""}, 0);
    assert_equal(outcome(&lab), "improvement 3/3");
    add_figure(&lab, run, (Metric){OUT_OF_TURN_METRIC, "%"}, 0);
    assert_equal(outcome(&lab), "improvement 3/3 reconnecting-turns");
    add_figure(&lab, lab.results->runs->pdata[1], (Metric){"checkpoints", ""}, 1);
    assert_has(outcome(&lab), "checkpoint-in-turns");
}

/* In each of REVISIONS, patched is as fast as head, but with clients=1 is five times so if it
 * survives.
 */
static void import_crashes(int cases, int revisions)
{
    g_autoptr(GString) text = g_string_new("revision,date,variant,clients,status,metric,value\n");
    for (int day = 1; day <= revisions; day++)
        for (int n = 1; n <= cases; n++)
            for (int run = 0; run < 6; run++)
                g_string_append_printf(text,
                                       "r%d,2025-01-0%d,head,%d,ok,tps,1000.%d\nr%d,2025-01-0%d,"
                                       "patched,%d,%s,tps,%d.%d\n",
                                       day, day, n, run, day, day, n,
                                       n == 1 && run % 2 ? "failed" : "ok", n == 1 ? 5000 : 1000,
                                       (run + 2) % 7);
    put("t.csv", text->str);
    tool("import -e e t.csv");
}

TEST(an_invalid_comparison_opens_the_mail_and_counts_in_no_mean)
{
    for (int cases = 3; cases <= 60; cases += 57) {
        sh("rm -f pgverdict.db");
        import_crashes(cases, 1);
        const char *mail = tool("report -e e");
        assert_has(mail, "Highlights ========== - The comparison of TPS with 1 client is invalid: "
                         "patched failed in 3 of 6 runs, and head in 0 of 6");
        assert_lacks(mail, "higher TPS");
        const char *json = tool("compare -e e --format json");
        assert_equal(json_at(json, "comparisons.0.verdict"), "invalid");
        assert_equal(json_at(json, "comparisons.0.findings.0.severity"), "invalid");
        assert_equal(json_at(json, "summaries.0.verdicts.invalid"), "1");
        g_assert_cmpfloat(fabs(json_number_at(json, "summaries.0.change")), <, 0.1);
        assert_has(tool("compare -e e"), "Geometric mean of the changes: +0.0%");
        assert_has(tool("compare -e e --pivot clients"), "An invalid case (*)");
        assert_lacks(tool("compare -e e --sort best --top 2"), "| invalid");
        assert_has(tool("compare -e e --format csv"), ",invalid,");
    }
}

TEST(a_side_that_only_failed_opens_the_mail)
{
    import_text(
        "variant,clients,status,metric,value\nhead,1,ok,tps,100\npatched,1,failed,tps,1\n"
        "head,2,ok,tps,100.1\nhead,2,ok,tps,100.3\npatched,2,ok,tps,50.2\npatched,2,ok,tps,50.5\n",
        "");
    assert_has(tool("report -e x"), "Highlights ========== - Not compared, since every run of "
                                    "patched failed: TPS with clients=1. - patched has 50% lower");
}

TEST(charts_mark_an_invalid_comparison_and_draw_no_gain)
{
    import_crashes(4, 1);
    tool("report -e e -o out");
    assert_has(get("out/e-changes.svg"), "invalid");
    assert_lacks(get("out/e-changes.svg"), "399");
    assert_has(sh("cat out/e-sweep*.gp"), "1 of 4 comparisons invalid");
    tool("plot -e e --where clients=1 -o alone.svg");
    assert_has(get("alone.svg"), "invalid");
}

TEST(no_gate_passes_an_invalid_comparison)
{
    import_crashes(2, 2);
    assert_has(tool_fails(2, "compare -e e" GATE), "TPS with clients=1 is invalid");
    tool_fails(2, "report -e e" GATE);
    tool_fails(1, "compare -e e --fail-on invalid");
    tool("compare -e e --where clients=2" GATE);
    tool_fails(2, "history -e e r1 r2" GATE);
    assert_equal(json_at(tool("history -e e r1 r2 --format json"), "differences.*.verdict"),
                 "invalid unchanged");
    tool_fails(2, "compare -e e --against e@r1 --variant patched --baseline head" GATE);
}

TEST(no_gate_passes_a_change_of_unknown_direction)
{
    g_autoptr(GString) text = g_string_new("revision,date,variant,metric,value\n");
    for (int day = 1; day <= 8; day++)
        for (int run = 0; run < 3; run++)
            g_string_append_printf(
                text, "r%d,2025-01-0%d,head,score,100.%d\nr%d,2025-01-0%d,patched,score,%d.%d\n",
                day, day, run + day % 2, day, day, day == 8 ? 50 : 100, run + day % 3);
    put("t.csv", text->str);
    tool("import -e e t.csv");
    for (const char *const *command = WORDS("compare -e e", "history -e e", "history -e e r7 r8");
         *command; command++) {
        assert_has(tool_fails(2, "%s" GATE, *command), "which way is better");
        tool_fails(1, "%s --better higher" GATE, *command);
        tool("%s --better neither" GATE, *command);
    }
}

TEST(no_gate_passes_the_tps_of_a_throttled_log)
{
    for (int day = 1; day <= 7; day++)
        for (int side = 0; side < 2; side++) {
            g_autoptr(GString) log = g_string_new(NULL);
            for (int run = 0; run < 3; run++)
                g_string_append(log,
                                pgbench_summary("q.sql", 1, 1000 + day % 2 + run + 0.5 * side));
            g_string_replace(
                log, "\ntps =", "\nrate limit schedule lag: avg 0.100 (max 3.000) ms\ntps =", 0);
            put(side ? "patched.log" : "head.log", log->str);
            if (side)
                tool("import -e e@r%d --date 2025-01-0%d head=head.log patched=patched.log", day,
                     day);
        }
    assert_equal(json_at(tool("compare -e e --metric tps --format json"), "comparisons.0.verdict"),
                 "inconclusive");
    assert_has(tool_fails(2, "compare -e e" GATE), "rate limit");
    assert_has(tool_fails(2, "history -e e" GATE), "rate limit");
    tool("compare -e e --metric latency" GATE);
}

TEST(a_loss_that_drift_could_explain_passes_no_gate)
{
    put("t.csv", "revision,date,variant,tps\n"
                 "r1,2025-01-01,head,1000.1\nr1,2025-01-01,head,1000.3\nr1,2025-01-01,head,1000.7\n"
                 "r2,2025-01-02,head,900.2\nr2,2025-01-02,head,900.4\nr2,2025-01-02,head,900.9\n");
    tool("import -e e t.csv");
    assert_has(tool_fails(2, "compare -e e --against e@r1" GATE), "is suspect");
    tool_fails(1, "compare -e e --against e@r1 --drift 5" GATE);
}

TEST(conflicts_in_every_run_of_one_side_are_other_work)
{
    for (guint runs = 2; runs <= 3; runs++) {
        g_auto(Lab) lab = lab_new();
        add_rounds(&lab, 1, 3, 1000, 2000);
        ARRAY_FOREACH(Run, run, lab.results->runs)
            add_figure(&lab, run, (Metric){"replication_conflicts", ""},
                       run_index % 2 && run_index < 2 * runs);
        assert_equal(outcome(&lab), text_intern("%s 3/3 one-sided-conflicts",
                                                runs == 3 ? "invalid" : "improvement"));
    }
}

TEST(a_side_that_only_failed_has_an_invalid_row)
{
    const char *header = "variant,clients,status,metric,value\n",
               *broken = "head,2,ok,tps,20\nhead,2,ok,tps,21\nfix,2,failed,,\nfix,2,failed,,\n";
    put("some.csv", text_intern("%s%shead,1,ok,tps,10\nhead,1,ok,tps,11\nfix,1,ok,tps,10\n"
                                "fix,1,ok,tps,12\n",
                                header, broken));
    const char *verdicts = tool("compare some.csv --format json");
    assert_equal(json_at(verdicts, "comparisons.*.verdict"), "inconclusive invalid");
    assert_equal(json_at(verdicts, "comparisons.1.candidate.n"), "0");
    assert_equal(json_at(verdicts, "comparisons.1.baseline.median"), "20.5");
    assert_equal(json_at(verdicts, "comparisons.1.findings.*.code"), "one-sided-failures");
    assert_has(tool("compare some.csv --format csv"), "\n2,tps,");
    assert_lacks(tool("compare some.csv --format csv --where clients=1"), "invalid");
    tool_fails(1, "compare some.csv --fail-on invalid");

    put("all.csv", text_intern("%s%s", header, broken));
    tool_fails(2, "compare all.csv --format json");
    assert_equal(
        json_at(shell("pgverdict compare all.csv --format json").out, "comparisons.*.verdict"),
        "invalid");

    tool("import some.csv -e some");
    tool("import all.csv -e all");
    assert_equal(tool("sql --format csv \"SELECT experiment, variant, baseline_median, median "
                      "FROM verdicts WHERE verdict = 'invalid' ORDER BY 1\""),
                 "experiment,variant,baseline_median,median\nall,fix,20.5,\nsome,fix,20.5,\n");
}
