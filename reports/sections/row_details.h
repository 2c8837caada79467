/* What a row of verdicts shows when it is opened in the page, and what the filter knows of it. */
#pragma once

#include "analysis/study.h"
#include "model/table.h"

/*
 * Gives each row of TABLE the runs, findings and plans of the Comparison at its place in ROWS,
 * which are of PANEL. It goes through every run, so call it only for a page.
 */
void row_details_attach(Table *table, const Study *study, const Panel *panel,
                        const GPtrArray *rows);
