/*
 * Tells apart executions whose revisions have the same name. Run folders outlive a removed
 * revision, and a later one may take its name. Different ids do not prove that, since each shard of
 * one revision has an id of its own too.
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
