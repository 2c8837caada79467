/* The scheduler that works through the blocks of a plan, round by round. */
#pragma once

#include "schedule/execution.h"

/* Takes EXECUTION as far as a dry run goes: it has its plan, its blocks and its revision. */
gboolean rounds_prepare(Execution *execution, GError **error);

/*
 * The first part of rounds_prepare(), for a scheduler that decides by itself which rounds to run.
 */
gboolean rounds_plan(Execution *execution, GError **error);

/*
 * Starts EXECUTION, and runs what is missing until each block is decided. A case that keeps failing
 * is given up without an error. A run that gives no figure is an error, and so is the same failure
 * in case after case.
 */
gboolean rounds_run(Execution *execution, GError **error);
