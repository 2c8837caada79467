/* A plan in words and figures, for --dry-run, for the report and for --resume. */
#pragma once

#include "experiment/job.h"

/* pgbench's arguments for STEP, without those that say where to connect and where to log. SCRIPT is
 * its file, if any. */
GPtrArray *describe_pgbench_arguments(const Step *step, const char *script, gboolean is_warmup);

/* The name of the file that a pgbench step's script is written to, or NULL if it needs none. */
const char *describe_script_name(const Step *step);

/* The steps as commands, a line or more each; a repeat is given once. Interned. */
const char *describe_steps(const Step *steps);

/* Changes whenever anything changes that a run does, but not with the number of rounds. */
const char *describe_fingerprint(const Plan *plan);

typedef struct {
    double setup_seconds, run_seconds;
    double bytes;           /* of the nodes after the set-up */
    gboolean is_open_ended; /* some step takes as long as it takes */
} JobCost;

/* A rough guess, from the steps' durations and scales. */
JobCost describe_cost(const Job *job);
