/* How often a bisection names the right commit among 64, and what that costs. */
#include "stats/sample.h"
#include "tests/support/bisections.h"

#include <stdio.h>

int main(void)
{
    static const struct {
        const char *name;
        Histories histories;
    } rows[] = {
        {"An 8% loss", {0.08, 0.03}},
        {"The same, with 3% drift a round", {0.08, 0.03, 0.03}},
        {"The same, with 1 run in 50 far out", {0.08, 0.03, 0, 0.02}},
        {"A 4% loss", {0.04, 0.03}},
        {"An 8% loss spread over all commits", {0.08, 0.03, .is_gradual = TRUE}},
        {"No loss", {0, 0.03}},
    };
    stats_init();
    printf("| History | Right | Wrong | Runs |\n|---|--:|--:|--:|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        BisectionScores scores = bisections_score(rows[i].histories, 5000);
        printf("| %s | %.1f%% | %.2f%% | %.0f |\n", rows[i].name, 100 * scores.right,
               100 * scores.wrong, scores.runs);
    }
    return 0;
}
