/* Figures that a text gives twice: quoted in a reply, rounded in a sentence, or put in a table. */
#pragma once

#include "importers/text/outline.h"

/* Maps each Run among the FoundRuns of TEXT that only repeats another to that other's line. */
GHashTable *repeats_among_runs(const char *text, const GArray *runs);

/*
 * Maps each Run among the FoundRuns whose main figure is also in TABLE, an array of Runs, to the
 * line of that cell. Returns NULL if the table is the one to leave out: it has the figures of
 * several whole reports, or each of its cells is a figure of RUNS or lies among those of its side.
 */
GHashTable *repeats_in_table(const GPtrArray *table, const GArray *runs);
