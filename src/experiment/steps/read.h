/* Reading a list of steps: the keys that any step may have, and the table of verbs. */
#pragma once

#include "experiment/steps/step.h"

/* A group of the steps in LIST, which may be NULL. Errors go to VARS. *BUDGET counts steps down. */
Step *step_read_list(const Plan *plan, const Yaml *list, const Variables *vars, gint64 *budget);
