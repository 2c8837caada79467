/* Seeded, made-up runs that once misled: from a coarse timer, or with a few that collapse. */
#pragma once

#include <glib.h>

/* It times something of 3 to 12 steps, with 2% of noise. */
typedef struct {
    double step; /* in ms */
    int runs;
    double drift; /* the deviation of what a round's two runs share; they pair if it is set */
    gboolean gives_rate; /* some work over the time, with two decimals */
} Timer;

/* In percent of the trials. */
typedef struct {
    double regressions, improvements, cleared, covered;
} OddRates;

/* The candidate takes SLOWER percent longer. */
OddRates odd_runs_time(Timer timer, double slower, int trials);

/* Ten runs at 1% of noise, in which the candidate gains 3%, but in COLLAPSES of them loses half. */
OddRates odd_runs_collapse(int collapses, int trials);
