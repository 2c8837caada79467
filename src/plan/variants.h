/* The variants of a plan and their programs, as the file and then the command line give them. */
#pragma once

#include "plan/experiment.h"
#include "plan/variables.h"

void variants_read(Experiment *experiment, const PlanOptions *options, const Variables *vars);
void variants_add_control(Experiment *experiment, const Variables *vars);
