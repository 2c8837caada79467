/*
 * Decides which variants get the patches of the command line. Those of the experiment file always
 * stay.
 */
#pragma once

#include "plan/experiment.h"
#include "plan/variables.h"

/*
 * Adds any variants that are needed. Returns the name of the first to get the patches that name no
 * variant.
 */
const char *given_patches_share_out(Experiment *experiment, const PlanOptions *options,
                                    const Variables *vars);

/*
 * Inserts before the variant PATCHED, which may be NULL, a variant with its first patch, one with
 * its first two, and so on.
 */
void given_patches_add_steps(Experiment *experiment, const char *patched,
                             const PlanOptions *options, const Variables *vars);
