/* The failed runs of a study, by the figures that they would have given. */
#pragma once

#include "analysis/group/grouping.h"

typedef struct FailedRuns FailedRuns;

/* Borrows GROUPING. A run that someone excluded is not among them. */
FailedRuns *failed_runs_new(const Grouping *grouping);
void failed_runs_free(FailedRuns *failed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FailedRuns, failed_runs_free)

gboolean failed_runs_are_none(const FailedRuns *failed);

/* The runs of SIDE that are missing from CELL, because the whole run or the cell's query failed. */
GPtrArray *failed_runs_of(const FailedRuns *failed, const GroupCell *cell, const char *side);
