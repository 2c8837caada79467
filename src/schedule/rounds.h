/* The scheduler that works through the blocks of a plan, round by round. */
#pragma once

#include "schedule/execution.h"

/* Takes EXECUTION as far as a dry run goes: it has its plan, its blocks and its revision. */
gboolean rounds_prepare(Execution *execution, GError **error);

/* The first part of that, for a scheduler that decides by itself which rounds are wanted. */
gboolean rounds_plan(Execution *execution, GError **error);

/*
 * Starts it, and runs what is missing until each block is decided. A case that keeps failing is
 * given up, and is no error. A run with no figure is one, and so is the same failure in case after
 * case.
 */
gboolean rounds_run(Execution *execution, GError **error);
