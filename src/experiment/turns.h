/* Whether a plan can be measured in turns, with all its variants' servers up at once. */
#pragma once

#include "experiment/job.h"

/* Fails, naming the place, for what turns would make unfair. */
gboolean turns_check(const Plan *plan, GError **error);

/* Adds to WARNINGS, which owns them, what makes turns a poor choice on a machine with MEMORY bytes.
 */
void turns_advise(const Plan *plan, double memory, GPtrArray *warnings);
