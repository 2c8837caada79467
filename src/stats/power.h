/* How many interleaved rounds the test needs, if the noise is normal and equal on both sides. */
#pragma once

/* Fewer rounds than this raise too many false alarms to be recommended. */
enum { POWER_LEAST_ROUNDS = 3, POWER_MOST_ROUNDS = 100000 };

/*
 * The least rounds at which the interval at ALPHA clears, with a chance of POWER, a bound that is
 * DISTANCE from the truth; NaN if none within reason does. NOISE is the standard deviation of one
 * run, on the scale of DISTANCE. LENT degrees of freedom about it come from elsewhere.
 */
double power_rounds(double noise, double lent, double distance, double alpha, double power);

/*
 * An estimate falls short of the truth half of the time. To clear a bound at ALPHA with a chance of
 * POWER, plan as if the error were this many times larger.
 */
double power_headroom(double alpha, double power);
