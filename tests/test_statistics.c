/* Reference values are from SciPy: ttest_ind (equal_var=False, trim=0.2), ttest_rel and binom. */
#include "analysis/comparison.h"
#include "analysis/estimate/estimator.h"
#include "analysis/estimate/family.h"
#include "analysis/judge.h"
#include "tests/support/support.h"

static const Metric rate = {"tps", "tps", BETTER_HIGHER, TRUE};
static const Metric duration = {"time", "ms", BETTER_LOWER, TRUE};
static const Metric count = {"rows", "", BETTER_NEITHER, TRUE};

enum { MOST_RUNS = 30 };

typedef struct {
    guint count;
    double values[MOST_RUNS];
} Values;

#define VALUES(...) ((Values){sizeof((double[]){__VA_ARGS__}) / sizeof(double), {__VA_ARGS__}})

/* The sides are gone by the time that this returns; the numbers remain. */
static Comparison compare(const Metric *metric, Values before, Values after, gboolean in_rounds)
{
    Run runs[MOST_RUNS] = {0};
    g_auto(Arena) arena = {0};
    Side *sides[] = {side_new(&arena, "head", 1), side_new(&arena, "patched", 1)};
    const Values *values[] = {&before, &after};
    for (int s = 0; s < 2; s++) {
        for (guint i = 0; i < values[s]->count; i++) {
            runs[i].round = in_rounds ? (int)i + 1 : 0;
            side_add(sides[s], &runs[i], values[s]->values[i]);
        }
        side_summarise(sides[s], DEFAULT_CRITERIA);
    }
    g_autoptr(GPtrArray) family = g_ptr_array_new_with_free_func(comparison_free);
    g_ptr_array_add(family, estimator_find_shift((Subject){metric, ""}, sides[0], sides[1],
                                                 DEFAULT_CRITERIA, TRUE));
    estimator_conclude(family->pdata[0], DEFAULT_CRITERIA);
    family_adjust(family);
    judge_family(family, DEFAULT_CRITERIA);
    return *(Comparison *)family->pdata[0];
}

static const char *verdict(const Metric *metric, Values before, Values after)
{
    return verdict_name(compare(metric, before, after, FALSE).verdict);
}

TEST(the_plainer_of_two_shifts_has_the_smaller_p_value)
{
    GRand *random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 5000; trial++) {
        Shift pair[2];
        for (int i = 0; i < 2; i++)
            pair[i] = (Shift){.estimate = g_rand_double_range(random, -6, 6),
                              .error = trial % 50 == i ? 0 : 1,
                              .rounding = trial % 3 ? 0 : g_rand_double(random),
                              .freedom = exp(g_rand_double_range(random, 0, 5))};
        g_assert_cmpint(shift_is_plainer(pair[0], pair[1]), ==,
                        shift_p_value(pair[0]) < shift_p_value(pair[1]));
    }
    g_rand_free(random);
}

TEST(welch)
{
    Comparison found = compare(&rate, VALUES(100, 103, 98), VALUES(91, 95, 90, 97), FALSE);
    assert_near(found.p, 0.023544002254513273, 1e-9);
    assert_near(found.estimate, -7.084027481095474, 1e-9);
    assert_near(found.low, -12.38213142758047, 1e-7);
    assert_near(found.high, -1.4655561725060362, 1e-6);
    assert_near(found.change, -7, 1e-12);
    g_assert_true(found.verdict == VERDICT_REGRESSION && found.within_margin);
}

TEST(yuen)
{
    assert_near(compare(&rate, VALUES(100, 103, 98, 101, 99, 102, 97, 100.5, 104, 60),
                        VALUES(91, 95, 90, 97, 93, 92, 94, 96, 89), FALSE)
                    .p,
                0.0003969595714514834, 1e-9);
}

TEST(pairs_from_five_rounds)
{
    Comparison found =
        compare(&rate, VALUES(100, 120, 90, 140, 110), VALUES(98, 117, 89, 136, 108.5), TRUE);
    g_assert_cmpuint(found.pairs, ==, 5);
    assert_near(found.p, 0.004099864206988601, 1e-9);
    g_assert_cmpuint(
        compare(&rate, VALUES(100, 120, 90, 140, 110), VALUES(98, 117, 89, 136), TRUE).pairs, ==,
        0);
}

TEST(median_intervals)
{
    double values[20];
    for (int i = 0; i < 20; i++)
        values[i] = i + 1;
    MedianInterval three = sample_median_interval(values, 3, 0.95),
                   ten = sample_median_interval(values, 10, 0.95),
                   twenty = sample_median_interval(values, 20, 0.95);
    g_assert_true(three.low == 1 && three.high == 3 && three.confidence == 0.75);
    g_assert_true(ten.low == 2 && ten.high == 9 && twenty.low == 6 && twenty.high == 15);
    assert_near(ten.confidence, 0.978515625, 1e-12);
    assert_near(twenty.confidence, 0.9586105346679688, 1e-12);
}

TEST(benjamini_hochberg)
{
    double q[4];
    shift_adjust_p_values((double[]){0.04, 0.01, 0.9, 0.03}, q, 4);
    assert_near(q[0], 0.16 / 3, 1e-12);
    assert_near(q[1], 0.04, 1e-12);
    assert_near(q[2], 0.9, 1e-12);
    assert_near(q[3], 0.16 / 3, 1e-12);
}

TEST(verdicts_follow_the_direction)
{
    Values low = VALUES(90, 90.5, 91), high = VALUES(100, 100.5, 101),
           same = VALUES(100.2, 100.4, 100.9);
    assert_equal(verdict(&rate, high, low), "regression");
    assert_equal(verdict(&duration, high, low), "improvement");
    assert_equal(verdict(&count, high, low), "changed");
    assert_equal(verdict(&rate, high, same), "no-regression");
    assert_equal(verdict(&count, high, same), "unchanged");
    assert_equal(verdict(&rate, high, VALUES(90, 100, 110)), "inconclusive");
    assert_equal(verdict(&rate, high, VALUES(50)), "too-few-runs");
}

TEST(a_real_loss_inside_the_margin_is_no_regression)
{
    assert_equal(verdict(&rate, VALUES(100, 100.01, 100.02), VALUES(99, 99.01, 99.02)),
                 "no-regression");
}

TEST(trimming_does_not_clear_a_stall)
{
    Comparison found = compare(&rate, VALUES(100, 101, 99, 100, 101, 99, 100, 101, 99, 100),
                               VALUES(100, 101, 99, 100, 101, 99, 100, 101, 99, 60), FALSE);
    g_assert_true(found.verdict == VERDICT_INCONCLUSIVE && found.low > -2);
    g_assert_cmpfloat(found.worst_loss, >, 10);
}

TEST(constant_zero_and_negative_values)
{
    Comparison found = compare(&count, VALUES(5, 5), VALUES(4, 4), FALSE);
    g_assert_true(found.p == 0 && found.low == found.high);
    g_assert_cmpfloat(compare(&count, VALUES(5, 5), VALUES(5, 5), FALSE).p, ==, 1);

    found = compare(&duration, VALUES(0, 10, 20), VALUES(20, 30, 40), FALSE);
    g_assert_true(found.scale == SCALE_OF_MEDIAN);
    assert_near(found.estimate, 200, 1e-12);

    found = compare(&count, VALUES(0, 0, 0), VALUES(49, 50, 51), FALSE);
    g_assert_true(found.scale == SCALE_ABSOLUTE && isnan(found.change) &&
                  found.verdict == VERDICT_CHANGED);
    assert_near(found.estimate, 50, 1e-12);
    assert_equal(verdict(&count, VALUES(0, 0), VALUES(0, 0)), "unchanged");
}

TEST(the_runs_needed_would_give_a_verdict)
{
    Comparison now = compare(&rate, VALUES(97, 100, 103), VALUES(97, 100, 103), FALSE);
    double spread = now.shift.error * sqrt(3), bound = log(0.98), n = now.runs_needed;
    Shift then = {.error = spread / sqrt(n), .freedom = 2 * n - 2};
    Shift sooner = {.error = spread / sqrt(n - 1), .freedom = 2 * n - 4};
    g_assert_true(shift_is_above(then, bound, 0.05));
    g_assert_false(shift_is_above(sooner, bound, 0.05));
}

TEST(the_kept_critical_values_agree_with_the_p_value)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        double alpha = i % 100 < 50 ? 0.05 : 0.001;
        Shift shift = {.error = 1,
                       .freedom = exp(g_rand_double_range(random, 0, 8)),
                       .rounding = i % 2 ? 0.5 : 0};
        shift.estimate = shift_half_width(shift, 1 - alpha) * g_rand_double_range(random, 0.9, 1.1);
        g_assert_cmpint(shift_is_above(shift, 0, alpha), ==, shift_p_value(shift) < alpha);
    }
}

static Values draw(GRand *random, guint runs)
{
    Values drawn = {runs};
    double level = g_rand_double_range(random, 95, 105);
    for (guint i = 0; i < runs; i++)
        drawn.values[i] = level * g_rand_double_range(random, 0.97, 1.03);
    return drawn;
}

static Values transformed(Values values, double factor, guint rotation)
{
    Values result = {values.count};
    for (guint i = 0; i < values.count; i++)
        result.values[i] = factor * values.values[(i + rotation) % values.count];
    return result;
}

TEST(swapping_rescaling_and_reordering)
{
    GRand *random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 500; trial++) {
        guint runs = g_rand_int_range(random, 2, MOST_RUNS);
        gboolean in_rounds = g_rand_boolean(random);
        Values a = draw(random, runs),
               b = draw(random, in_rounds ? runs : (guint)g_rand_int_range(random, 2, 12));
        Comparison found = compare(&rate, a, b, in_rounds),
                   swapped = compare(&rate, b, a, in_rounds);
        assert_near(swapped.p, found.p, 1e-8);
        assert_near((1 + swapped.low / 100) * (1 + found.high / 100), 1, 1e-9);
        g_assert_true(found.low <= found.estimate && found.estimate <= found.high);

        Comparison other = compare(&rate, transformed(a, 1e6, 3),
                                   transformed(b, 1e6, in_rounds ? 3 : 1), in_rounds);
        assert_near(other.p, found.p, 1e-6);
        assert_near(100 + other.low, 100 + found.low, 1e-9);
        g_assert_cmpint(other.verdict, ==, found.verdict);
    }
    g_rand_free(random);
}

TEST(an_interpolated_quantile_leaves_the_tail_that_was_asked_for)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (const double *alpha = (const double[]){0.5, 0.2, 0.05, 0.001, 0.0001, 0}; *alpha; alpha++)
        for (int i = 0; i < 2000; i++) {
            Shift shift = {.error = 1, .freedom = exp(g_rand_double_range(random, 0, 8))};
            shift.estimate = shift_half_width(shift, 1 - *alpha);
            g_assert_cmpfloat_with_epsilon(shift_p_value(shift) / *alpha, 1, 1e-7);
        }
}
