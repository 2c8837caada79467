/* How often the verdicts are right on made-up runs. */
#include "stats/sample.h"
#include "tests/support/simulation.h"

#include <stdio.h>

enum { TRIALS = 8000, MOST_ROUNDS = 20 };

static const double MOST_ALARMS = 7, MOST_MEAN_ROUNDS = 4, LARGE_LOSS = 15;
static const double LOSS_TO_FIND = 5, LOSS_PAST_MARGIN = 2.1;

typedef struct {
    const char *name;
    Scenario scenario;
} Row;

static const Row kinds[] = {
    {"normal", {NOISE_NORMAL}},
    {"skewed", {NOISE_SKEWED}},
    {"outliers", {NOISE_OUTLIERS}},
    {"two-peaked", {NOISE_TWO_PEAKED}},
    {"unequal", {NOISE_UNEQUAL}},
    {"drifting", {NOISE_DRIFTING}},
    {NULL},
};

static const Row limits[] = {
    {"unequal and skewed", {NOISE_UNEQUAL | NOISE_SKEWED}},
    {"unequal and two-peaked", {NOISE_UNEQUAL | NOISE_TWO_PEAKED}},
    {"drifting, not interleaved", {NOISE_DRIFTING, .in_blocks = TRUE}},
    {NULL},
};

/* The last is with early stopping. */
static const int round_counts[] = {2, 3, 5, 10, MOST_ROUNDS, MOST_ROUNDS};

typedef void PrintCell(Scenario scenario);

static void print_alarms(Scenario scenario)
{
    Rates rates = simulate(scenario, TRIALS);
    printf(" %4.1f%s / %4.1f |", rates.alarms, rates.alarms > MOST_ALARMS ? "!" : " ",
           rates.covered);
}

static void print_directions(Scenario scenario)
{
    Rates rates = simulate(scenario, TRIALS);
    printf(" %5.1f / %4.1f |", rates.regressions, rates.alarms - rates.regressions);
}

static void print_power(Scenario scenario)
{
    scenario.loss = LOSS_TO_FIND;
    double found = simulate(scenario, TRIALS).regressions;
    scenario.loss = LOSS_PAST_MARGIN;
    printf(" %5.1f / %4.1f |", found, simulate(scenario, TRIALS).cleared);
}

static void print_table(const char *title, const Row *rows, PrintCell *print_cell)
{
    printf("%s\n\n| %-25s |", title, "Noise");
    size_t columns = G_N_ELEMENTS(round_counts);
    for (size_t i = 0; i + 1 < columns; i++)
        printf(" %7d runs |", round_counts[i]);
    printf(" stop, %d..%d  |\n|---|--:|--:|--:|--:|--:|--:|\n", SIMULATION_LEAST_ROUNDS,
           MOST_ROUNDS);
    for (; rows->name; rows++) {
        printf("| %-25s |", rows->name);
        for (size_t i = 0; i < columns; i++) {
            Scenario scenario = rows->scenario;
            scenario.rounds = round_counts[i];
            scenario.stops_early = i + 1 == columns;
            if (scenario.stops_early && scenario.in_blocks)
                printf(" %12s |", "-");
            else
                print_cell(scenario);
        }
        printf("\n");
    }
    printf("\n");
}

static void print_rounds_to_stop(void)
{
    static const double losses[] = {7, 15, 40};
    printf("Mean rounds to stop (target: at most %g for %g%% or more, with normal noise)\n\n"
           "| Noise      | 7%% loss | 15%% loss | 40%% loss |\n|---|--:|--:|--:|\n",
           MOST_MEAN_ROUNDS, LARGE_LOSS);
    for (const Row *row = kinds; row->name; row++) {
        printf("| %-10s |", row->name);
        for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
            Scenario scenario = {row->scenario.noise, MOST_ROUNDS, losses[i], TRUE};
            double rounds = simulate(scenario, TRIALS).mean_rounds;
            gboolean misses = scenario.noise == NOISE_NORMAL && losses[i] >= LARGE_LOSS &&
                              rounds > MOST_MEAN_ROUNDS;
            printf(" %7.1f%s |", rounds, misses ? "!" : " ");
        }
        printf("\n");
    }
}

int main(void)
{
    stats_init();
    printf("calibration: %d trials a cell, 2%% noise, 2%% margin, 95%% confidence; "
           "! marks a figure past its target\n\n",
           TRIALS);
    print_table("False alarms / coverage, in percent (target: at most 7 false alarms from three "
                "runs up)",
                kinds, print_alarms);
    print_table("The same false alarms, as regression / improvement, in percent", kinds,
                print_directions);
    print_table("A 5% loss called regression / a 2.1% loss called no-regression, in percent", kinds,
                print_power);
    print_table("Known limits, besides two runs: false alarms / coverage, in percent", limits,
                print_alarms);
    print_rounds_to_stop();
    return 0;
}
