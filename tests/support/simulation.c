#include "tests/support/simulation.h"

#include "analysis/compare/comparison.h"
#include "analysis/compare/estimator.h"
#include "analysis/compare/family.h"
#include "analysis/compare/judge.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { SEED = 1 };

static const Metric rate = {"tps", "tps", BETTER_HIGHER, TRUE};
static const double DEVIATION = 0.02, CORRELATION = 0.8, PEAK = 0.95;

typedef struct {
    Scenario scenario;
    gsl_rng *random;
    Run *runs; /* one for each round, which both sides share */
    Side *sides[2];
    double last; /* the standardised noise of the run before */
} Simulation;

/* With mean 0 and variance 1. */
static double draw(const Simulation *simulation)
{
    gsl_rng *random = simulation->random;
    if (simulation->scenario.noise & NOISE_SKEWED)
        return 1 - gsl_ran_exponential(random, 1);
    if (simulation->scenario.noise & NOISE_TWO_PEAKED)
        return (gsl_rng_uniform(random) < 0.5 ? PEAK : -PEAK) +
               gsl_ran_gaussian_ziggurat(random, sqrt(1 - PEAK * PEAK));
    return gsl_ran_gaussian_ziggurat(random, 1);
}

static void add_run(Simulation *simulation, gboolean is_candidate)
{
    const Scenario *scenario = &simulation->scenario;
    double kept = scenario->noise & NOISE_DRIFTING ? CORRELATION : 0;
    simulation->last = kept * simulation->last + sqrt(1 - kept * kept) * draw(simulation);
    double spread = is_candidate && (scenario->noise & NOISE_UNEQUAL) ? 3 : 1;
    double value = 1000 * exp(DEVIATION * spread * simulation->last);
    if ((scenario->noise & NOISE_OUTLIERS) && gsl_rng_uniform(simulation->random) < 0.05)
        value *= 0.8;
    Side *side = simulation->sides[is_candidate];
    Observation observation = {&simulation->runs[side_count(side)],
                               is_candidate ? value * (1 - scenario->loss / 100) : value};
    g_array_append_val(side->observations, observation);
}

static Comparison *compare(const Simulation *simulation)
{
    for (int s = 0; s < 2; s++)
        side_summarise(simulation->sides[s], DEFAULT_CRITERIA);
    return estimator_compare((Subject){&rate, ""}, simulation->sides[0], simulation->sides[1],
                             DEFAULT_CRITERIA, !simulation->scenario.in_blocks);
}

static gboolean is_decided(const Simulation *simulation)
{
    Comparison *comparison = compare(simulation);
    gboolean decided = comparison_is_decided(comparison, MAX(simulation->scenario.comparisons, 1),
                                             DEFAULT_CRITERIA);
    comparison_free(comparison);
    return decided;
}

static void run_experiment(Simulation *simulation)
{
    const Scenario *scenario = &simulation->scenario;
    for (int s = 0; s < 2; s++)
        g_array_set_size(simulation->sides[s]->observations, 0);
    simulation->last = draw(simulation);
    if (scenario->in_blocks) {
        for (int i = 0; i < 2 * scenario->rounds; i++)
            add_run(simulation, i >= scenario->rounds);
        return;
    }
    for (int round = 1; round <= scenario->rounds; round++) {
        gboolean candidate_is_first = gsl_rng_uniform(simulation->random) < 0.5;
        add_run(simulation, candidate_is_first);
        add_run(simulation, !candidate_is_first);
        if (scenario->stops_early && round >= SIMULATION_LEAST_ROUNDS && is_decided(simulation))
            break;
    }
}

static void add_outcome(Rates *sums, const Simulation *simulation)
{
    g_autoptr(GPtrArray) family = g_ptr_array_new_with_free_func(comparison_free);
    Comparison *found = compare(simulation);
    g_ptr_array_add(family, found);
    while (family->len < simulation->scenario.comparisons) {
        Comparison *other = g_memdup2(found, sizeof *found);
        other->p = 1;
        g_ptr_array_add(family, other);
    }
    family_adjust(family);
    judge_family(family, DEFAULT_CRITERIA);
    double truth = -simulation->scenario.loss;
    sums->alarms += found->verdict == VERDICT_REGRESSION || found->verdict == VERDICT_IMPROVEMENT;
    sums->regressions += found->verdict == VERDICT_REGRESSION;
    sums->cleared += found->verdict == VERDICT_NO_REGRESSION;
    sums->covered += found->low <= truth && truth <= found->high;
    sums->mean_rounds += side_count(found->baseline);
}

Rates simulate(Scenario scenario, int trials)
{
    g_autofree Run *runs = g_new0(Run, scenario.rounds);
    for (int i = 0; i < scenario.rounds; i++)
        runs[i].round = i + 1;
    Simulation simulation = {
        scenario, gsl_rng_alloc(gsl_rng_mt19937), runs, {side_new("head"), side_new("patched")}};
    gsl_rng_set(simulation.random, SEED);
    Rates sums = {0};
    for (int trial = 0; trial < trials; trial++) {
        run_experiment(&simulation);
        add_outcome(&sums, &simulation);
    }
    for (int s = 0; s < 2; s++)
        side_free(simulation.sides[s]);
    gsl_rng_free(simulation.random);
    double percent = 100.0 / trials;
    return (Rates){sums.alarms * percent, sums.regressions * percent, sums.cleared * percent,
                   sums.covered * percent, sums.mean_rounds / trials};
}
