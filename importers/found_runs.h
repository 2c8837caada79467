/*
 * Moves runs from the trial sinks of programs' importers into the real sink. The memory of each
 * trial run is reused, so those runs cannot be used afterwards.
 */
#pragma once

#include "importers/text/outline.h"

/*
 * RUNS are FoundRuns, with their headings. FIRST is the first program that has runs, and ROWS are
 * the runs of the file's tables, or NULL.
 */
gboolean found_runs_move(Sink *sink, const GArray *runs, const Importer *first,
                         const GPtrArray *rows, GError **error);

/*
 * The same for plain Runs of one program, which all have a primary figure and stand under no
 * heading.
 */
gboolean found_runs_move_bare(Sink *sink, const GPtrArray *runs, GError **error);
