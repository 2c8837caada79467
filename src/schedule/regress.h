/*
 * What a review asks of PostgreSQL's own regression tests. Call these after execution_start() and
 * before execution_close(), between runs. Each stores a fact of the revision, and does nothing if
 * that is there or if the variants have no source trees. A search that fails is only a warning.
 */
#pragma once

#include "schedule/execution.h"

/*
 * Looks for statements that execute the CodeLines in ADDED, or if there are none, those in REMOVED.
 * It needs the coverage builds of reach_build().
 */
gboolean regress_find_statements(Execution *execution, const GArray *added, const GArray *removed,
                                 double seconds, GError **error);

/* Whether the patch touches the planner, its estimators or its statistics. */
gboolean regress_is_planner_patch(const Execution *execution);

/* Looks for statements whose plans the patch changes. Does nothing unless it is such a patch. */
gboolean regress_find_plan_changes(Execution *execution, double seconds, GError **error);
