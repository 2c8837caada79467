/* How often whole reports are right, with own and with shared noise. */
#include "model/facts.h"
#include "stats/sample.h"
#include "tests/support/simulation.h"

#include <stdio.h>

enum { TRIALS = 2000 };

static const double LOSS_TO_FIND = 5;

static const struct {
    const char *name;
    Scenario scenario;
} rows[] = {
    {"normal, 2 runs", {NOISE_NORMAL, 2, .comparisons = 12}},
    {"normal, 3 runs", {NOISE_NORMAL, 3, .comparisons = 12}},
    {"normal, 5 runs", {NOISE_NORMAL, 5, .comparisons = 12}},
    {"normal, stop 3..10", {NOISE_NORMAL, 10, .stops_early = TRUE, .comparisons = 12}},
    {"normal, stop 3..20", {NOISE_NORMAL, 20, .stops_early = TRUE, .comparisons = 12}},
    {"normal, 3 runs, 3 cases", {NOISE_NORMAL, 3, .comparisons = 3}},
    {"normal, 3 runs, 100 cases", {NOISE_NORMAL, 3, .comparisons = 100}},
    {"skewed, 3 runs", {NOISE_SKEWED, 3, .comparisons = 12}},
    {"outliers, 3 runs", {NOISE_OUTLIERS, 3, .comparisons = 12}},
    {"unequal, 3 runs", {NOISE_UNEQUAL, 3, .comparisons = 12}},
    {"two-peaked, 3 runs", {NOISE_TWO_PEAKED, 3, .comparisons = 12}},
    {"two-peaked, 3 runs, 100 cases", {NOISE_TWO_PEAKED, 3, .comparisons = 100}},
    {"unequal and skewed, 20 runs, 1 case", {NOISE_UNEQUAL | NOISE_SKEWED, 20, .comparisons = 1}},
    {"unequal and skewed, 50 runs, 1 case", {NOISE_UNEQUAL | NOISE_SKEWED, 50, .comparisons = 1}},
};

int main(void)
{
    stats_init();
    puts("Reports with a false alarm (of those, without a warning) / a lone 5% loss found.\n"
         "Twelve cases unless stated. Targets for shared: 7% alarms, 40% found at 3 runs.\n\n"
         "| Noise | own | shared |\n|---|--:|--:|");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        printf("| %s |", rows[i].name);
        for (const char *const *noise = WORDS(NOISE_OWN, NOISE_SHARED); *noise; noise++) {
            Scenario scenario = rows[i].scenario;
            Rates same = simulate_family(scenario, *noise, TRIALS);
            scenario.loss = LOSS_TO_FIND;
            printf(" %.1f (%.1f) / %.0f |", same.alarms, same.unwarned,
                   simulate_family(scenario, *noise, TRIALS).regressions);
        }
        puts("");
    }
    return 0;
}
