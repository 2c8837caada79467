/* A switch is an on-off setting that a patch adds. Each gets a variant that has its other value. */
#pragma once

#include "plan/experiment.h"

/* The variant with the longest series of patches; the first, if several have as many. */
const PlanVariant *switches_find_patched(const Experiment *experiment);

/* The first variant that turns a switch on, or if there is none, the patched one. */
const PlanVariant *switches_find_enabled(const Experiment *experiment, const PlanOptions *options);

/* Adds a twin of the patched variant for each setting of the option `switches`. */
void switches_add_variants(Experiment *experiment, const PlanOptions *options);
