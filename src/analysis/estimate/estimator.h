/* How far apart two sides are: on which scale, whether in pairs, and within what interval. */
#pragma once

#include "analysis/comparison.h"

/*
 * Compares two summarised sides, which the result borrows, in two steps between which noise may be
 * shared. The first finds the change, and the second its interval and `p`, but no `q` or verdict.
 */
Comparison *estimator_find_shift(Subject subject, const Side *baseline, const Side *candidate,
                                 Criteria criteria, gboolean may_pair);
void estimator_conclude(Comparison *comparison, Criteria criteria);

/* Whether there were enough runs to estimate a shift. */
static inline gboolean estimator_has_shift(const Comparison *comparison)
{
    return comparison->own_shift.freedom != 0;
}

/*
 * As estimator_conclude(), but more cautious. Where one side is noisier and the noise is skewed,
 * trimming moves the two centres apart, and more runs only make that gap significant. So a change
 * counts only as far as the untrimmed test supports it. The allowance is capped, or one wild run
 * could hide any change.
 */
void estimator_conclude_despite_skew(Comparison *comparison, Criteria criteria);

/*
 * Whether COMPARISON is of instruction counts that agree within each side. Its interval is then
 * COUNT_TOLERANCE.
 */
gboolean estimator_has_steady_counts(const Comparison *comparison);
