/* How far apart two sides are: on which scale, whether in pairs, and within what interval. */
#pragma once

#include "analysis/comparison.h"

/* Everything up to `p`, from two summarised sides, which it borrows. */
Comparison *estimator_compare(Subject subject, const Side *baseline, const Side *candidate,
                              Criteria criteria, gboolean may_pair);

/* The same in two steps, between which noise may be shared. The first stops at the shifts. */
Comparison *estimator_find_shift(Subject subject, const Side *baseline, const Side *candidate,
                                 Criteria criteria, gboolean may_pair);
void estimator_conclude(Comparison *comparison, Criteria criteria);

/* Whether there were runs enough for that. */
static inline gboolean estimator_has_shift(const Comparison *comparison)
{
    return comparison->own_shift.freedom != 0;
}

/*
 * Where one side is noisier and the noise is skewed, trimming moves the two centres apart, and more
 * runs only make that gap significant. So a change counts only as far as the untrimmed test backs
 * it. That doubt has a limit, or one wild run could hide any change.
 */
void estimator_conclude_despite_skew(Comparison *comparison, Criteria criteria);

/* Whether it is of counts, and those of each side agree. Its interval is then their tolerance. */
gboolean estimator_has_steady_counts(const Comparison *comparison);
