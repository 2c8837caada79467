/* A whole bisection: the search, then the checks on the commit that the search ends at. */
#pragma once

#include "schedule/bisect.h"

/*
 * With LAYOUTS above 1, the search links each commit once, and the culprit and its parent are then
 * run in that many layouts. LAYOUTS of 0 leaves the choice to the experiment. Fails if the runs had
 * to stop; any other outcome is in CULPRIT.
 */
gboolean find_culprit(const ExecutionOptions *options, const BisectTarget *target, int layouts,
                      Culprit *culprit, GError **error);
