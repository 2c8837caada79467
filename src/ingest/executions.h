/*
 * Tells apart executions whose revisions have one name. Run folders outlive a revision that is
 * removed, and another may take its name; but the shards of one revision have ids of their own too.
 */
#pragma once

#include "model/results.h"

/*
 * Drops from the run FOLDERS (WalkEntry) those whose revision's name a later execution among
 * them has taken, and says so in the notices of RESULTS.
 */
void executions_drop_superseded(GPtrArray *folders, Results *results);

/* Whether RUNS, all of one revision, come from another execution than the one revision of KNOWN. */
gboolean executions_are_rivals(const GPtrArray *runs, const Results *known);
