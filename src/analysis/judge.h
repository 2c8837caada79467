/*
 * The last stage of a study: verdicts, and what it would take to settle the open ones. Reports,
 * gates, early stopping, bisection and the contrast of two revisions all go through judge().
 */
#pragma once

#include "analysis/comparison.h"

/* All that a verdict rests on. Distances are on the scale of the test. */
typedef struct {
    Better better;
    Shift shift, untrimmed_shift;
    double p;                       /* NaN with too few runs */
    double q;                       /* p, after allowing for the other comparisons */
    double margin_low, margin_high; /* a shift between these is too small to matter */
    double bias;                    /* how far something other than the sides may have moved it */
    gboolean is_invalid;
} Grounds;

Verdict judge(Grounds grounds, double alpha);

/* The grounds for judging SHIFT alone, with the same MARGIN either way. */
Grounds judge_grounds_of_shift(Shift shift, Better better, double margin);

/* Sets all that follows from `q` and the findings in each Comparison of FAMILY. */
void judge_family(const GPtrArray *family, Criteria common);

/*
 * Whether more rounds may be skipped, given FAMILY_SIZE comparisons of its family in the whole
 * experiment. Looking after every round inflates false alarms, so this is far stricter than a
 * verdict.
 */
gboolean judge_is_decided(const Comparison *comparison, guint family_size, Criteria criteria);
