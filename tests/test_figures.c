/* How changes and figures are written. */
#include "reports/document/figures.h"
#include "tests/support/support.h"

static const Metric duration = {.name = "time", .unit = "ms", .better = BETTER_LOWER},
                    rate = {.name = "rate", .unit = "", .better = BETTER_HIGHER};

static double percent(double before, double after)
{
    return 100 * (after / before - 1);
}

TEST(a_large_change_is_a_factor_in_either_direction)
{
    assert_equal(display_change_in(&duration, -15.44).text, "-15.4%");
    assert_equal(display_change_in(&duration, percent(206, 1)).text, "206x faster");
    assert_equal(display_change_in(&duration, percent(1, 10.3)).text, "10.3x slower");
    assert_equal(display_change_in(&rate, percent(4, 1)).text, "4.0x lower");
    assert_equal(display_change_words(&duration, percent(206, 1)).text, "206 times faster");
    assert_equal(display_change_words(&duration, -50).text, "50% shorter");
    assert_equal(display_change_words(&rate, 1.44).text, "1.4% higher");
}

TEST(a_fall_to_zero_or_below_has_no_factor)
{
    assert_equal(display_change_in(&rate, -100).text, "-100.0%");
    assert_equal(display_change_in(&rate, -450).text, "-450.0%");
    assert_equal(display_change_in(&rate, NAN).text, "");
}

TEST(an_interval_is_in_the_terms_of_its_change)
{
    assert_equal(display_interval_in(&duration, -42.8, -36.7), "-42.8 .. -36.7");
    assert_equal(display_interval_in(&duration, percent(220, 1), percent(190, 1)),
                 "190x .. 220x faster");
    assert_equal(display_interval_in(&duration, 150, 400), "2.5x .. 5.0x slower");
    assert_equal(display_interval_in(&duration, -20, 1100), "-20.0% .. 12.0x slower");
    assert_equal(display_interval_words(&rate, -4.1, 2), "-4.1% to +2.0%");
    g_assert_null(display_interval_in(&rate, NAN, NAN));
}

TEST(a_figure_gets_a_unit_that_fits)
{
    assert_equal(display_figure(&duration, 837901.29).text, "14.0 min");
    assert_equal(display_figure(&duration, 7991.718).text, "7.99 s");
    assert_equal(display_figure(&duration, 66.994).text, "67.0 ms");
    assert_equal(display_figure(&duration, 0.0123).text, "12.3 us");
    assert_equal(display_figure(&rate, 12201.92).text, "12202");
    assert_equal(display_figure(&rate, 123456789).text, "123 million");
    assert_equal(display_figure(&(Metric){.name = "wal", .unit = "kB"}, 1572864).text, "1.50 GB");
}

TEST(a_table_of_long_runs_is_in_minutes_and_passes_its_audit)
{
    import_text("variant,time (s)\nhead,1168\nhead,1170\nhead,1173\n"
                "patched,1301\npatched,1304\npatched,1309\n",
                "");
    const char *mail = tool("report -e x");
    assert_has(mail, "time, in min, median of 3 runs");
    assert_has(mail, "| 19.50 | 21.73 |");
    put("mail.md", mail);
    tool("audit mail.md");
}
