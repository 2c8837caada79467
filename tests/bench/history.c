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

static void print_short_series(void)
{
    static const guint lengths[] = {4, 6, 10, 20};
    printf(
        "\n| Points | Kind | False steps: 1 run, 3 runs | F1 of a 20%% loss: 1 run, 3 runs | Of a "
        "50%% loss |\n|--:|---|--:|--:|--:|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        for (int releases = 0; releases < 2; releases++) {
            StepScores scores[3][2];
            for (int size = 0; size < 3; size++)
                for (guint repeats = 0; repeats < 2; repeats++)
                    scores[size][repeats] = nights_score_steps(
                        (Nights){lengths[i], size > 0, size == 1 ? 0.2 : 0.5, .runs = 3 * repeats,
                                 .place = lengths[i] - 2, .are_releases = releases},
                        COPIES);
            printf("| %u | %s | %.1f, %.1f%% | %.2f, %.2f | %.2f, %.2f |\n", lengths[i],
                   releases ? "releases" : "nights", 100 * scores[0][0].alarms,
                   100 * scores[0][1].alarms, scores[1][0].f1, scores[1][1].f1, scores[2][0].f1,
                   scores[2][1].f1);
        }
}

static void print_slopes(void)
{
    static const guint lengths[] = {20, 60, 200};
    printf("\n| Points | One drift and no step, for a slope of 10%%, 20%%, 40%% |\n|--:|--:|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        printf("| %u | %.0f, %.0f, %.0f%% |\n", lengths[i],
               100 * nights_score_steps((Nights){lengths[i], .slope = -0.1}, COPIES).drifts,
               100 * nights_score_steps((Nights){lengths[i], .slope = -0.2}, COPIES).drifts,
               100 * nights_score_steps((Nights){lengths[i], .slope = -0.4}, COPIES).drifts);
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
    print_short_series();
    print_slopes();
    return 0;
}
