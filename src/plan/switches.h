/* The variants that have a patch's new on-off settings the other way. */
#pragma once

#include "plan/experiment.h"

/* The variant with the longest series of patches; the first, if several have as many. */
const PlanVariant *switches_find_patched(const Experiment *experiment);

/* Adds one like that for each setting of the option `switches`. */
void switches_add_variants(Experiment *experiment, const PlanOptions *options);
