/*
 * Moves the runs that programs' importers have read on trial to where they belong. Each takes the
 * memory of the one before, so the trials' runs cannot be used afterwards.
 */
#pragma once

#include "importers/text/outline.h"

/*
 * RUNS are FoundRuns, with their headings. FIRST is the first program that has runs, and ROWS are
 * the runs of the file's tables, or NULL.
 */
gboolean found_runs_move(Sink *sink, const GArray *runs, const Importer *first,
                         const GPtrArray *rows, GError **error);

/* RUNS are Runs of one program that all have a headline, and stand under no heading. */
gboolean found_runs_move_bare(Sink *sink, const GPtrArray *runs, GError **error);
