/* Labels that one side writes as "12" and another as "12.0", as spreadsheets and pandas do. */
#pragma once

#include "analysis/compare/grouping.h"

/* Fills in the grouping's `respelt` and `spelling_note` from RUNS. */
void spelling_reconcile(Grouping *grouping, const GPtrArray *runs);
