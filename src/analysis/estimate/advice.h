/* The one piece of advice on more runs, for every command that gives any. */
#pragma once

#include "analysis/comparison.h"

#include <math.h>

/* Past this, less noise is cheaper than more runs. */
enum { ADVICE_MOST_RUNS = 100 };

#define ADVICE_ON_NOISE "cut the noise instead, with longer runs or a quieter machine"

/*
 * The range of runs per side that would settle a comparison. A bound is infinite if no number of
 * runs reaches it.
 */
typedef struct {
    double least, most;       /* NaN if there is nothing to settle */
    gboolean blames_rounding; /* the timer's step stands in the way, rather than noise */
} Advice;

#define NO_ADVICE ((Advice){.least = NAN, .most = NAN})

/*
 * The range covers both the runs that would show today's estimate and the runs that would rule out
 * a loss if nothing has changed. It allows for the noise being only an estimate.
 */
Advice advice_for(const Comparison *comparison, Criteria criteria);

/* The advice that covers both A and B. */
Advice advice_join(Advice a, Advice b);

/* For a table: "8-30", "8-100+" or "100+". NULL if there is nothing to settle. */
char *advice_range(Advice advice);

/* Appends a space and a sentence, unless there is nothing to settle. */
void advice_append(GString *text, Advice advice);
