/* Coarse timers and collapsing runs give no confident wrong verdict. */
#include "tests/support/odd_runs.h"
#include "tests/support/support.h"

/* HEAD and PATCHED are lists of values with spaces between. */
static const char *compare(const char *metric, const char *head, const char *patched)
{
    sh("{ echo variant,%s; printf 'head,%%s\\n' %s; printf 'patched,%%s\\n' %s; } >t.csv", metric,
       head, patched);
    return tool("compare t.csv --format json");
}

static const char *verdict(const char *metric, const char *head, const char *patched)
{
    return json_at(compare(metric, head, patched), "comparisons.0.verdict");
}

TEST(one_tick_is_no_verdict)
{
    assert_equal(verdict("time", "10 10", "11 11"), "inconclusive");
    assert_equal(verdict("time", "3 3 3", "3 3 3"), "inconclusive");
    assert_equal(verdict("time", "0 0 0", "1 1 1"), "inconclusive");
    assert_equal(verdict("time", "0.07 0.07", "0.08 0.08"), "inconclusive");
    assert_equal(verdict("time", "16 16 16", "20 20 20"), "inconclusive");
    assert_equal(verdict("time", "12000 12000", "12000 12000"), "inconclusive");
    assert_equal(verdict("tps", "4115 4115", "3086.25 3086.25"), "inconclusive");
    assert_equal(verdict("tps", "1763.57 1763.57", "1763.57 1763.57"), "inconclusive");
}

TEST(many_ticks_are_a_verdict)
{
    assert_equal(verdict("time", "11 11 11", "23 23 23"), "regression");
    assert_equal(verdict("time", "437 437", "437 437"), "no-regression");
    assert_equal(verdict("tps", "90.91 90.91", "43.48 43.48"), "regression");
    assert_equal(verdict("tps", "437 437", "437 437"), "no-regression");
}

TEST(counts_stay_exact)
{
    assert_equal(verdict("rows", "10 10", "11 11"), "changed");
    assert_equal(verdict("rows", "3 3", "3 3"), "unchanged");
}

TEST(a_coarse_timer_keeps_its_coverage)
{
    const Timer timers[] = {{.step = 1, .runs = 3},
                            {.step = 10, .runs = 20},
                            {.step = 1000, .runs = 10, .drift = 0.3},
                            {.step = 1000, .runs = 5, .gives_rate = TRUE}};
    for (size_t i = 0; i < G_N_ELEMENTS(timers); i++) {
        OddRates same = odd_runs_time(timers[i], 0, 500), slow = odd_runs_time(timers[i], 13, 500);
        g_assert_cmpfloat(same.regressions + same.improvements, <=, 5);
        g_assert_cmpfloat(slow.cleared, <=, 2);
        g_assert_cmpfloat(slow.covered, >=, 92);
    }
}

TEST(a_gain_that_collapses_is_no_improvement)
{
    g_assert_cmpfloat(odd_runs_collapse(2, 500).improvements, ==, 0);
    g_assert_cmpfloat(odd_runs_collapse(0, 500).improvements, >=, 95);
}

TEST(odd_runs_are_explained)
{
    assert_has(json_at(compare("time", "3 3 3", "3 3 3"), "comparisons.0.warnings.0"),
               "less than their timer's step");
    const char *found = compare("tps", "1000 1001 1002 1003 1004 1005 1006 1007 1008 1009",
                                "1030 1031 1032 1033 1034 1035 1036 1037 500 510");
    assert_equal(json_at(found, "comparisons.0.verdict"), "inconclusive");
    assert_has(found, "Most runs of patched gain");
}
