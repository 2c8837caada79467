/* A POSIX shell script that repeats an experiment with only PostgreSQL's programs. */
#pragma once

#include "plan/plan.h"

/*
 * The script for PLAN, which belongs to the only revision in RESULTS. Fails if the plan uses
 * something that a script cannot do, or if the script would not record a primary metric of the
 * stored runs.
 */
GBytes *script_new(const Plan *plan, const Results *results, GError **error);
