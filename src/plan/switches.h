/* The variants that have a patch's new on-off settings the other way. */
#pragma once

#include "plan/experiment.h"

/* The variant with the longest series of patches; the first, if several have as many. */
const PlanVariant *switches_find_patched(const Experiment *experiment);

/* The same, or else the first of those that switches_add_variants() added to turn a setting on. */
const PlanVariant *switches_find_enabled(const Experiment *experiment, const PlanOptions *options);

/* Adds one like the first for each setting of the option `switches`. */
void switches_add_variants(Experiment *experiment, const PlanOptions *options);
