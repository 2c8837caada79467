/* What is said about more runs, and about the control. */
#include "tests/support/support.h"

#include <stdlib.h>

static void import_sides(const char *metric, const char *head, const char *patched)
{
    import_text(sh("echo variant,%s; printf 'head,%%s\\n' %s; printf 'patched,%%s\\n' %s", metric,
                   head, patched),
                "");
}

static void assert_both_say(const char *advice)
{
    assert_has(tool("compare -e x"), advice);
    assert_has(tool("plan -e x"), advice);
}

TEST(the_range_holds_both_answers)
{
    import_sides("tps", "985 1000 1015", "980 995 1010");
    const char *range = sh("pgverdict compare -e x | grep -Eo '[0-9]+-[0-9]+$' | tr -d '\\n'");
    char *dash;
    long least = strtol(range, &dash, 10), most = strtol(dash + 1, NULL, 10);
    assert_both_say(range);
    assert_both_say(text_intern("It would take %ld to %ld runs a side to settle.", least, most));
    const double answers[] = {
        json_number_at(tool("compare -e x --format json"), "comparisons.0.runs_needed"),
        json_number_at(tool("plan -e x --format json"), "plans.0.rounds_to_rule_out")};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++)
        g_assert_true(3 < least && least <= answers[i] && answers[i] <= most);
}

TEST(past_reason_the_advice_is_to_cut_the_noise)
{
    import_sides("tps", "800 1000 1200", "700 850 1050");
    assert_both_say("to over 100 runs a side to settle; past that, cut the noise");
    import_sides("tps", "600 1000 1400", "590 990 1390");
    assert_both_say("Even 100 runs a side are unlikely to settle it; cut the noise");
    const char *needed = json_at(tool("compare -e x --format json"), "comparisons.0.runs_needed");
    g_assert_cmpuint(strlen(needed), >=, 4);
    assert_lacks(tool("compare -e x"), needed);
    assert_has(tool("plan --noise 20"), "Past 100 rounds, cut the noise");
}

TEST(more_runs_do_not_mend_a_timer)
{
    import_sides("time", "3 3 3", "3 3 3");
    assert_has(tool("compare -e x"), "the timer is too coarse to tell");
    assert_both_say("unlikely to settle it; time more work in each run");
    assert_lacks(tool("plan -e x"), " 3 rounds");
}

TEST(the_control_quotes_its_interval)
{
    copy_experiment("unsteady_control");
    assert_has(tool("run unsteady_control.yaml --control --rounds 1"), "sets no limit to a bias");
    const char *text = tool("run unsteady_control.yaml --control");
    /* The medians are the same, and the interval is -20% to +26%. */
    assert_has(text, "rules out a bias of more than 26% in v, but not a smaller one.");
}
