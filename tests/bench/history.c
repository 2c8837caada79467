/* How well and how fast steps are found, and how well the newest point is judged. */
#include "stats/sample.h"
#include "tests/support/nights.h"

#include <stdio.h>

enum { COPIES = 2000, NIGHTS = 5000 };

static void print_steps(void)
{
    static const struct {
        const char *name;
        Nights nights;
    } rows[] = {
        {"One 3% step", {200, 1, 0.03}},
        {"One 5% step", {200, 1, 0.05}},
        {"Three 5% steps", {200, 3, 0.05}},
        {"A 5% step, with outliers", {200, 1, 0.05, 0.02}},
        {"A 5% step, drifting noise", {200, 1, 0.05, 0, 0.5}},
    };
    printf("| Series | F1 | Coverage |\n|---|--:|--:|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        StepScores scores = nights_score_steps(rows[i].nights, COPIES);
        printf("| %s | %.3f | %.0f%% |\n", rows[i].name, scores.f1, 100 * scores.covered);
    }
}

static void print_by_length(void)
{
    static const guint lengths[] = {6, 10, 15, 30, 200};
    printf("\n| Points | False steps: plain, outliers, drifting | Newest: a 10%% loss caught | "
           "False alarms: plain, drifting |\n|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        Nights plain = {lengths[i]}, wild = {lengths[i], .outliers = 0.02},
               drifting = {lengths[i], .correlation = 0.5};
        printf("| %u | %.1f, %.1f, %.1f%% | %.1f%% | %.1f, %.1f%% |\n", lengths[i],
               100 * nights_score_steps(plain, COPIES).alarms,
               100 * nights_score_steps(wild, COPIES).alarms,
               100 * nights_score_steps(drifting, COPIES).alarms,
               100 * nights_newest_alarms(plain, 0.1, NIGHTS),
               100 * nights_newest_alarms(plain, 0, NIGHTS),
               100 * nights_newest_alarms(drifting, 0, NIGHTS));
    }
}

int main(void)
{
    stats_init();
    double usual = nights_score_steps((Nights){200, 1, 0.05}, COPIES).milliseconds;
    double longer = nights_score_steps((Nights){2000, 1, 0.05}, COPIES / 10).milliseconds;
    printf("history: %.2f ms for 200 points (target: 1), and %.1f times that for 2000 (target: "
           "15)\n\n",
           usual, longer / usual);
    print_steps();
    print_by_length();
    return 0;
}
