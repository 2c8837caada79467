/* Release 1.1.0 logged a pgbench report for each turn. This joins such reports into one run. */
#pragma once

#include "importers/common/pgbench_report.h"

/* Whether LINE heads a turn. If so, sets the TURN, from 1, and the number of TURNS. */
gboolean pgbench_turns_read_heading(const char *line, int *turn, int *turns);

/* Adds the reports of a run's later turns to that of its first, and removes them from REPORTS. */
void pgbench_turns_join(GPtrArray *reports);
