/* Whether two revisions measured the same thing. Each result is a phrase, or NULL if they did. */
#pragma once

#include "model/results.h"

/* From what their experiment files said: "the steps differ". */
const char *revisions_workload_difference(const Revision *before, const Revision *after);

/* The same, and what two runs of one case show: "scale is 100, not 10", "the machine is b, not a".
 */
const char *runs_workload_difference(const Run *before, const Run *after, const char *node);
