/* Which statements of the regression tests two builds plan differently, and at what cost. */
#pragma once

#include "run/regress/tester.h"

/*
 * BUILDS are the baseline and the candidate, and CHANGED has the patch's paths. Fills in RESULT as
 * far as it gets, even if it fails. To run out of time is no failure.
 */
gboolean regress_compare_plans(const TestedBuild builds[2], const GPtrArray *changed,
                               const Deadline *deadline, RegressResult *result, GError **error);
