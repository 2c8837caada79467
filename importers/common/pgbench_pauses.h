/* Takes the pauses out of the report of a pgbench that was frozen between its turns. */
#pragma once

#include "importers/common/pgbench_report.h"

/* Whether LINE is one of those in which the harness lists the turns. If so, notes it in REPORT. */
gboolean pgbench_pauses_read(PgbenchReport *report, const char *line);

/* Corrects the figures and the series, if REPORT has such turns. */
void pgbench_pauses_remove(PgbenchReport *report);
