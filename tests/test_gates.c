/* --fail-on passes only what it could look at. */
#include "tests/support/support.h"

#define GATE " --fail-on regression"
#define COLUMNS "revision,date,variant,machine,n,metric,status,value\n"

/* Adds COUNT rows near LEVEL to t.csv. CELLS are those from variant to status. */
static void add_to(int day, const char *cells, int count, int level)
{
    g_autoptr(GString) text =
        g_string_new(g_file_test("t.csv", G_FILE_TEST_EXISTS) ? get("t.csv") : COLUMNS);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "r%d,2025-01-%02d,%s,%d.%d\n", day, day, cells, level, i);
    put("t.csv", text->str);
}

static void add(const char *cells, int count, int level)
{
    add_to(1, cells, count, level);
}

static void add_sound_case(int day)
{
    add_to(day, "head,m,1,tps,ok", 3, 1000 + day % 2);
    add_to(day, "patched,m,1,tps,ok", 3, 1000 + day % 2);
}

TEST(each_gap_is_named_with_what_settles_it)
{
    static const struct {
        const char *head, *patched;
        int runs;
        const char *cause, *option;
    } gaps[] = {
        {"head,m,2,tps,ok", "patched,m,2,tps,failed", 3, "the runs of patched failed",
         "--where n=1"},
        {"head,m,2,tps,failed", "patched,m,2,tps,ok", 3, "the runs of head failed", "--where n=1"},
        {"head,m,2,tps,failed", "patched,m,2,tps,failed", 3, "the case with n=2", "--where n=1"},
        {"head,m,2,tps,ok", "patched,m,2,tps,excluded", 3, "patched has no such run",
         "--where n=1"},
        {"head,m,2,tps,ok", "patched,m,2,tps,ok", 0, "patched has no such run", "--where n=1"},
        {"head,m,2,tps,ok", "patched,m,2,tps,ok", 1, "patched has only one run", "--where n=1"},
        {"head,m,9.1,tps,ok", "patched,m,9.10,tps,ok", 3, "n is 9.10 for patched", "--ignore n"},
        {"head,m,1.0,tps,ok", "patched,m,1.00,tps,ok", 3, "n is 1.00 for patched", "--ignore n"},
        {"head,m,2,tps,ok", "patched,k,2,tps,ok", 3, "machine is k for patched",
         "--ignore machine"},
        {"head,m,1,qps,ok", "patched,m,1,qps,ok", 0, "patched lack that figure", "--metric tps"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
        sh("rm -f t.csv");
        add_sound_case(1);
        add(gaps[i].head, 3, 1000);
        add(gaps[i].patched, gaps[i].runs, 1000);
        const char *message = tool_fails(2, "compare t.csv" GATE);
        assert_has(message, gaps[i].cause);
        assert_has(message, text_intern_span(gaps[i].option, strcspn(gaps[i].option, " ")));
        tool("compare t.csv %s" GATE, gaps[i].option);
        tool("compare t.csv");
    }
}

TEST(a_verdict_outranks_a_gap)
{
    add_sound_case(1);
    add("head,m,2,tps,ok", 3, 1000);
    tool("import -e gap t.csv");
    add("head,m,3,tps,ok", 3, 1000);
    add("patched,m,3,tps,ok", 3, 500);
    tool("import -e loss t.csv");
    assert_has(tool_fails(2, "report -e gap" GATE), "gap@r1");
    tool_fails(1, "compare -e loss" GATE);
    tool_fails(1, "report -e gap -e loss" GATE);
    tool_fails(1, "report -e loss -e gap" GATE);
}

TEST(a_whole_number_may_have_a_point)
{
    add_sound_case(1);
    add("head,m,12,tps,ok", 3, 1000);
    add("patched,m,12.0,tps,ok", 3, 500);
    tool_fails(1, "compare t.csv" GATE);
    assert_has(tool("compare t.csv"), "n=12.0 is read as 12");

    /* A side that has both tells them apart. */
    add("head,m,12.0,tps,ok", 3, 500);
    add("patched,m,12,tps,ok", 3, 1000);
    assert_equal(json_at(tool("compare t.csv --format json" GATE), "comparisons.*.verdict"),
                 "no-regression no-regression no-regression");
}

TEST(a_missing_shard_does_not_pass)
{
    put("x.yaml", "cases: {n: [1, 2]}\nvariants: {a: {}, b: {}}\nrounds: 2\n"
                  "steps: [{command: echo 5.$round, value: tps}]\n");
    tool("run x.yaml --revision r --shard 1/2" GATE);
    assert_has(tool_fails(2, "compare -e x" GATE), "only 1 of the 2 cases");
    tool("run x.yaml --revision r --shard 2/2 --resume" GATE);
    tool("compare -e x" GATE);
    assert_has(tool_fails(2, "run x.yaml --revision one --rounds 1" GATE), "only one run");
}

TEST(two_revisions_must_both_have_each_case)
{
    add_sound_case(1);
    add_sound_case(2);
    add("head,m,2,tps,ok", 3, 1000);
    add("patched,m,2,tps,ok", 3, 1000);
    tool("import -e x t.csv");
    assert_has(tool_fails(2, "history -e x r1 r2" GATE), "only x@r1 compares it");
    tool("history -e x r1 r2 --where n=1" GATE);
    add_to(2, "head,m,2,tps,ok", 3, 1000);
    add_to(2, "patched,m,2,tps,failed", 3, 1000);
    tool("import -e y t.csv");
    assert_has(tool_fails(2, "history -e y r1 r2" GATE), "the runs of patched failed");
}

TEST(a_series_that_keeps_failing_or_is_too_young)
{
    for (int day = 1; day <= 8; day++) {
        add_sound_case(day);
        add_to(day, day < 7 ? "head,m,2,tps,ok" : "head,m,2,tps,failed", 1, 1000);
    }
    add_to(8, "head,m,3,tps,ok", 1, 1000);
    tool("import -e x t.csv");
    assert_has(tool_fails(2, "history -e x" GATE), "every run of head with n=2 failed");
    assert_has(tool_fails(2, "history -e x --until 2025-01-03" GATE), "no series has five points");
    Outcome young = shell("pgverdict history -e x --where n=1 --where n=3" GATE);
    g_assert_cmpint(young.status, ==, 0);
    assert_has(young.err, "for lack of five earlier points");
}

TEST(a_young_experiment_among_all_is_named_and_can_fail_the_gate)
{
    add_sound_case(1);
    tool("import -e young t.csv");
    assert_has(tool_fails(2, "history --all" GATE), "no series has five points");
    for (int day = 2; day <= 7; day++)
        add_sound_case(day);
    tool("import -e old t.csv");
    Outcome outcome = shell("pgverdict history --all" GATE);
    g_assert_cmpint(outcome.status, ==, 0);
    assert_has(outcome.err, "five earlier points: all of young");
    tool_fails(1, "history --all" GATE ",too-few-runs");
}

TEST(a_run_with_nothing_to_compare_does_not_pass_a_gate)
{
    put("x.yaml", "name: x\nrounds: 2\nsteps: [{command: echo 1, value: score}]\n");
    tool("run x.yaml");
    tool_fails(2, "run x.yaml --fail-on regression");
}

TEST(a_gate_must_name_a_verdict)
{
    assert_has(tool_fails(2, "compare a b --fail-on ,"), "--fail-on names no verdict");
}
