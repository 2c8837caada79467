/*
 * The metrics that an experiment file chooses to be judged by, in place of the importers' primary
 * ones.
 */
#pragma once

#include "plan/steps/step.h"

/* Makes the measured STEPS record every metric that the file names under `primary`, or fails. */
void headline_ensure_recorded(const Experiment *experiment, const GPtrArray *steps,
                              const Variables *vars);
