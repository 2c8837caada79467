/* The time of the runs that are in no round: those that count instructions, and that trace lines.
 */
#pragma once

#include "schedule/execution.h"

typedef struct {
    guint least_runs, most_runs;
    double least_seconds, most_seconds; /* without the steps whose time is what is measured */
    gboolean slows_timed_steps;         /* there are such steps, and they run under valgrind */
} ExtraRuns;

/* Each adds to TOTAL the counted or the traced runs of BLOCK, unless the options rule them out. */
void extra_runs_add_counts(ExtraRuns *total, const Execution *execution, const RoundBlock *block);
void extra_runs_add_traces(ExtraRuns *total, const Execution *execution, const RoundBlock *block);
