/* The scheduler that does the builds and runs which analysis/bisection.h asks for. */
#pragma once

#include "analysis/culprit.h"
#include "schedule/execution.h"

typedef struct {
    const GPtrArray *commits;  /* from the good one to the bad, in the repository of --git */
    const char *metric, *node; /* of the figure to follow; NULL for the only primary one */

    /* For a plan that has more than the one case: */
    const Labels *labels;        /* of the case to follow */
    const Labels *figure_labels; /* and of the figure within its runs, such as its query */
    const GArray *suspects;      /* as in Prober */
} BisectTarget;

/* Starts or resumes EXECUTION, and searches to the end. Fails if the runs had to stop. */
gboolean bisect_run(Execution *execution, const BisectTarget *target, Culprit *culprit,
                    GError **error);

/*
 * Likewise, for a TARGET whose first commit's runs fail and whose last commit's pass. Sets *COMMIT
 * to the oldest that passes. Only the commits and the labels of TARGET are used.
 */
gboolean bisect_find_first_passing(Execution *execution, const BisectTarget *target,
                                   const char **commit, GError **error);

/* What the runs of a bisection of the experiment NAME are stored under, and those of COMMIT. */
const char *bisect_experiment_name(const char *name);
const char *bisect_variant_name(const char *commit);
