/* How often the verdicts are right with coarse timers, and with runs that collapse. */
#include "tests/support/odd_runs.h"
#include "stats/sample.h"

#include <stdio.h>

enum { TRIALS = 4000 };

static void print_row(const char *name, Timer timer)
{
    printf("| %-25s |", name);
    static const int runs[] = {3, 5, 10, 20};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        timer.runs = runs[i];
        OddRates same = odd_runs_time(timer, 0, TRIALS), slow = odd_runs_time(timer, 13, TRIALS);
        printf(" %4.1f / %4.1f / %3.0f |", same.regressions + same.improvements, slow.cleared,
               slow.covered);
    }
    putchar('\n');
}

int main(void)
{
    stats_init();
    puts("False alarms / a 13% loss cleared / its coverage, in percent\n\n"
         "| Timer | 3 runs | 5 runs | 10 runs | 20 runs |\n|---|--:|--:|--:|--:|");
    print_row("1 ms", (Timer){.step = 1});
    print_row("4 ms", (Timer){.step = 4});
    print_row("1 s, drifting, in pairs", (Timer){.step = 1000, .drift = 0.3});
    print_row("a rate from whole seconds", (Timer){.step = 1000, .gives_rate = TRUE});
    printf("\nA gain of 3%% is an improvement in %.1f%% of trials, and with two collapses in "
           "%.1f%%.\n",
           odd_runs_collapse(0, TRIALS).improvements, odd_runs_collapse(2, TRIALS).improvements);
    return 0;
}
