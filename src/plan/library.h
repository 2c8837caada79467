/* From the names of workloads, or of sets of them, to the experiments that run them. */
#pragma once

#include "plan/experiment.h"

/* Whether FILE, as a user gave it, stands for workloads rather than for an experiment. */
gboolean library_is_named(const char *file, const PlanOptions *options);

/*
 * Adds to EXPERIMENTS those for all that NAMES stand for: one for the scripts that share a
 * server's settings, and one for each workload that is an experiment itself.
 */
gboolean library_load(const GPtrArray *names, const PlanOptions *options, GPtrArray *experiments,
                      GError **error);
