/* The step of the timer behind some timings, as far as the timings themselves show it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double step;     /* 0 if none shows */
    bool is_inverse; /* the step is of 1 / value, since the values are rates */
} Ticks;

/* The coarsest step that fits all of SORTED, which are durations, or else rates. */
Ticks ticks_find(const double *sorted, size_t count, bool are_rates);

/* VALUE as a whole number of steps. */
double ticks_count(Ticks ticks, double value);

/*
 * How far rounding may have moved the mean of the SORTED whole numbers, however many there are.
 * Noise that spans more than one step averages the rounding out, and then this is 0.
 */
double ticks_bias(const double *sorted, size_t count);
