/* The difference between two samples: Welch's test, Yuen's once trimmed, or their paired form. */
#pragma once

#include "stats/sample.h"

enum { SHIFT_LEAST_PAIRS = 5 /* with fewer, rounds are not analysed in pairs */ };

typedef struct {
    double estimate;
    double error; /* standard error */
    double freedom;
    double lent_freedom; /* the part of `freedom` from shared noise, which more runs do not raise */
    double rounding;     /* the most that a timer's step may have moved the estimate */
} Shift;

/* AFTER less BEFORE, with Welch-Satterthwaite degrees of freedom. */
Shift shift_between(Centre before, Centre after);

/* From the centre of paired differences. */
Shift shift_from_pairs(Centre differences);

/* The normal deviate that is exceeded with the chance TAIL. */
double shift_normal_quantile(double tail);

/* Two-sided. Without noise it is 0 or 1. */
double shift_p_value(Shift shift);

/* Whether A has the smaller p value. Much cheaper than the two values. */
bool shift_is_plainer(Shift a, Shift b);

/* Half the width of the t interval, with the rounding on top. */
double shift_half_width(Shift shift, double confidence);

/*
 * A standard error is itself an estimate. The true one is below `least` one time in ten, and above
 * `most` one time in ten.
 */
typedef struct {
    double least, most;
} ErrorRange;

ErrorRange shift_error_range(Shift shift);

/* A change and its interval, in percent. */
typedef struct {
    double change, low, high;
} Percentages;

/* For a SHIFT between logarithms. */
Percentages shift_percentages(Shift shift, double confidence);

/* SHIFT as a Centre, so that shift_between() can compare it with another, independent shift. */
Centre shift_as_centre(Shift shift);

/* Whether the two-sided interval at ALPHA lies wholly above BOUND. Cheaper than its ends. */
bool shift_is_above(Shift shift, double bound, double alpha);

/*
 * The least number of runs a side, more than RUNS, at which an estimate DISTANCE from a bound
 * would clear it at ALPHA, if SHIFT's spread from RUNS runs held. Infinite if no number would.
 */
double shift_runs_to_clear(Shift shift, double runs, double distance, double alpha);

/*
 * A quick lower bound on shift_runs_to_clear(), from the normal distribution. It is never short by
 * more than a few runs.
 */
double shift_least_runs_to_clear(Shift shift, double runs, double distance, double alpha);

/* Benjamini-Hochberg adjusted values Q for the COUNT values P. A NaN is no test, and stays NaN. */
void shift_adjust_p_values(const double *p, double *q, size_t count);
