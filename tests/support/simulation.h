/* Seeded, made-up experiments on a rate, judged by the product's own comparison. */
#pragma once

#include <glib.h>

/* These may be combined. Without any, the noise is normal. Its standard deviation is 2%. */
typedef enum {
    NOISE_NORMAL = 0,
    NOISE_SKEWED = 1 << 0,     /* exponential, with the tail on the slow side */
    NOISE_OUTLIERS = 1 << 1,   /* on top of that, one run in twenty is 20% slow */
    NOISE_TWO_PEAKED = 1 << 2, /* two equally likely levels, 3.8% apart */
    NOISE_UNEQUAL = 1 << 3,    /* the candidate is three times as noisy */
    NOISE_DRIFTING = 1 << 4,   /* each run has a correlation of 0.8 with the one before */
} Noise;

enum { SIMULATION_LEAST_ROUNDS = 3 };

typedef struct {
    int noise; /* Noise flags */
    int rounds;
    double loss;          /* the true one, in percent */
    gboolean stops_early; /* `rounds` is then the most */
    gboolean in_blocks;   /* all of one variant, then all of the other */
    guint comparisons;    /* of the metric, the rest being far from significant; 0 means 1 */
} Scenario;

/* Shares of the trials are in percent. */
typedef struct {
    double alarms; /* regression or improvement */
    double regressions;
    double cleared; /* no-regression */
    double covered; /* the interval holds the true change */
    double mean_rounds;
    double unwarned; /* of a family: alarms that come without a warning */
} Rates;

/* The same arguments always give the same rates. */
Rates simulate(Scenario scenario, int trials);

/*
 * Whole reports on `comparisons` cases, with the method NOISE. Alarms are of any case; the loss,
 * and the other rates, are of the first.
 */
Rates simulate_family(Scenario scenario, const char *noise, int trials);
