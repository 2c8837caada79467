/* How many interleaved rounds the test needs, if the noise is normal and equal on both sides. */
#pragma once

/* Fewer rounds than this raise too many false alarms to be recommended. */
enum { POWER_LEAST_ROUNDS = 3, POWER_MOST_ROUNDS = 100000 };

/*
 * The chance that the interval at ALPHA clears a bound that is DISTANCE from the truth. NOISE is
 * the standard deviation of one run, on the scale of DISTANCE.
 */
double power_at(int rounds, double noise, double distance, double alpha);

/* The least rounds at which that chance reaches POWER, or NaN if none within reason does. */
double power_rounds(double noise, double distance, double alpha, double power);
