/* --count: the runs that count instructions, and how often they are repeated. */
#pragma once

#include "schedule/execution.h"

enum { RUNS_OF_ANY = 2, RUNS_IF_MOVED = 3, RUNS_IF_UNSTEADY = 5 };

/* Makes the counted runs that BLOCK lacks, as far as --only selects them. */
gboolean counts_run(Execution *execution, const RoundBlock *block, GError **error);

/*
 * The same for MEMBERS, a list as in RoundSpan. It counts once, and once more where the sides
 * differ.
 */
gboolean counts_run_briefly(Execution *execution, const RoundBlock *block, const char *members,
                            GError **error);
