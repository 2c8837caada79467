/* How many interleaved rounds the test needs, if the noise is normal and equal on both sides. */
#pragma once

/* Fewer rounds than this raise too many false alarms to be recommended. */
enum { POWER_LEAST_ROUNDS = 3, POWER_MOST_ROUNDS = 100000 };

/*
 * The fewest rounds at which the interval at ALPHA excludes, with a chance of POWER, a bound that
 * is DISTANCE from the truth; NaN past POWER_MOST_ROUNDS. NOISE is the standard deviation of one
 * run, on the scale of DISTANCE. LENT is the degrees of freedom that shared noise adds.
 */
double power_rounds(double noise, double lent, double distance, double alpha, double power);

/*
 * The factor by which to enlarge a standard error when planning, so that a bound is cleared at
 * ALPHA with a chance of POWER. Without it the chance would be only a half.
 */
double power_headroom(double alpha, double power);
