/* Works through the blocks of a plan, round by round. */
#pragma once

#include "cli/runner.h"

typedef struct {
    Runner *runner;
    const Plan *plan;
    const GPtrArray *blocks; /* those to run here */
    const Results *earlier;  /* the runs that the revision has already, or NULL */
    guint32 seed;
} Rounds;

/* Runs what is missing. A case that keeps failing is given up, and is no error. */
gboolean rounds_run(const Rounds *rounds, GError **error);
