/* Figures that a text gives twice: quoted in a reply, rounded in a sentence, or put in a table. */
#pragma once

#include "importers/text/sides.h"

/* For each of RUNS that only repeats another of them, the line of that one's headline. */
GHashTable *repeats_among_runs(const Blocks *blocks, const GPtrArray *runs);

/* Whether each figure of a TABLE's runs is one of the HEADED runs', or sums up a side's. */
gboolean repeats_fill_table(const GPtrArray *table, const GArray *headed);

/* The figure of a TABLE's runs that is the headline of RUN, or NULL. */
const Figure *repeats_find_in_table(const GPtrArray *table, const Run *run);
