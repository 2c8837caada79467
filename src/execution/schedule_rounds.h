/* Works through the blocks of a plan, round by round. */
#pragma once

#include "analysis/compare/comparison.h"
#include "execution/execution.h"

typedef struct {
    Runner *runner;
    const Plan *plan;
    const GPtrArray *blocks; /* those to run here */
    const Results *earlier;  /* the runs that the revision has already, or NULL */
    guint32 seed;
    Criteria criteria;
    double budget; /* in seconds; 0 for none */
} Rounds;

/*
 * Runs what is missing, until each block is decided. A case that keeps failing is given up, and is
 * no error. A run with no figure is one, and so is the same failure in case after case.
 */
gboolean rounds_run(const Rounds *rounds, GError **error);
