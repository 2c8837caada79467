/* The instruments that an execution's options ask for, and when their runs come. */
#pragma once

#include "schedule/execution.h"

/* An array of Instrument. The execution fails at once unless each of them can work. */
GPtrArray *instruments_asked_for(const ExecutionOptions *options);

/*
 * Makes the instrumented runs that are due when BLOCK has had its rounds, and still has its set-up.
 */
gboolean instruments_follow_block(Execution *execution, const RoundBlock *block, GError **error);

/* Makes those that are due when every block has had its rounds. */
gboolean instruments_follow_rounds(Execution *execution, GError **error);
