/*
 * The series of a watch. Each night measures a commit against the one before, in the same rounds.
 * The series is the product of those ratios, so it has nothing of the machine's drift.
 */
#pragma once

#include "analysis/history/trend.h"

/*
 * Adds to TRENDS one for each case of the nights in RESULTS, up to the date UNTIL, which may be
 * NULL. Returns whether there was a night with two sides.
 */
gboolean chain_gather(GPtrArray *trends, const Results *results, const StudyOptions *options,
                      const char *until);

/* In place of changes_find(). A night's own verdict says whether it is a step. */
void chain_find_changes(Trend *trend, Criteria criteria);
