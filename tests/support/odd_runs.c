#include "tests/support/odd_runs.h"

#include "analysis/estimate/estimator.h"
#include "analysis/estimate/family.h"
#include "analysis/judge.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { MOST_RUNS = 20 };

static const Metric rate = {"tps", "tps", BETTER_HIGHER, TRUE};
static const Metric duration = {"time", "ms", BETTER_LOWER, TRUE};

typedef struct {
    const Metric *metric;
    int runs;
    gboolean pairs;
    double truth; /* in percent */
    double values[2][MOST_RUNS];
} Trial;

static void add_trial(const Trial *trial, double weight, OddRates *rates)
{
    Run runs[MOST_RUNS] = {0};
    g_auto(Arena) arena = {0};
    Side *sides[] = {side_new(&arena, "head", 1), side_new(&arena, "patched", 1)};
    for (int s = 0; s < 2; s++) {
        for (int i = 0; i < trial->runs; i++) {
            runs[i].round = i + 1;
            side_add(sides[s], &runs[i], trial->values[s][i]);
        }
        side_summarise(sides[s], DEFAULT_CRITERIA);
    }
    g_autoptr(GPtrArray) family = g_ptr_array_new_with_free_func(comparison_free);
    Comparison *found = estimator_find_shift((Subject){trial->metric, ""}, sides[0], sides[1],
                                             DEFAULT_CRITERIA, trial->pairs);
    estimator_conclude(found, DEFAULT_CRITERIA);
    g_ptr_array_add(family, found);
    family_adjust(family);
    judge_family(family, DEFAULT_CRITERIA);
    rates->regressions += weight * (found->verdict == VERDICT_REGRESSION);
    rates->improvements += weight * (found->verdict == VERDICT_IMPROVEMENT);
    rates->cleared += weight * (found->verdict == VERDICT_NO_REGRESSION);
    rates->covered += weight * (found->low <= trial->truth && trial->truth <= found->high);
}

OddRates odd_runs_time(Timer timer, double slower, int trials)
{
    g_assert(timer.runs <= MOST_RUNS);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double factors[] = {1, 1 + slower / 100};
    Trial trial = {.metric = timer.gives_rate ? &rate : &duration,
                   .runs = timer.runs,
                   .pairs = timer.drift > 0,
                   .truth = timer.gives_rate ? 100 / factors[1] - 100 : slower};
    OddRates rates = {0};
    for (int t = 0; t < trials; t++) {
        double steps = gsl_ran_flat(random, 3, 12), work = gsl_ran_flat(random, 1e6, 1e7);
        for (int i = 0; i < timer.runs; i++) {
            double level = steps * exp(gsl_ran_gaussian(random, timer.drift));
            for (int s = 0; s < 2; s++) {
                double exact = level * factors[s] * exp(gsl_ran_gaussian(random, 0.02));
                double time = timer.step * fmax(1, round(exact));
                trial.values[s][i] = timer.gives_rate ? round(100 * work / time) / 100 : time;
            }
        }
        add_trial(&trial, 100.0 / trials, &rates);
    }
    gsl_rng_free(random);
    return rates;
}

OddRates odd_runs_collapse(int collapses, int trials)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    Trial trial = {.metric = &rate, .runs = 10, .truth = NAN};
    OddRates rates = {0};
    for (int t = 0; t < trials; t++) {
        trial.pairs = t % 2;
        for (int i = 0; i < trial.runs; i++) {
            trial.values[0][i] = 1000 * exp(gsl_ran_gaussian(random, 0.01));
            trial.values[1][i] = (i < collapses ? 500 : 1030) * exp(gsl_ran_gaussian(random, 0.01));
        }
        add_trial(&trial, 100.0 / trials, &rates);
    }
    gsl_rng_free(random);
    return rates;
}
