/* Looks among the regression tests for a few statements that execute some changed lines. */
#pragma once

#include "model/reach.h"
#include "run/regress/tester.h"

/*
 * BUILD counts in COVERAGE, WANTED has CodeLines of that, and CHANGED the patch's paths. Fills in
 * RESULT as far as it gets, even if it fails. To run out of time is no failure.
 */
gboolean regress_search(const TestedBuild *build, const Coverage *coverage, const GArray *wanted,
                        const GPtrArray *changed, const Deadline *deadline, RegressResult *result,
                        GError **error);
