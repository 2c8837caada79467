/* A row called "avg" or "max" may sum up the others, or be the time of that SQL aggregate. */
#pragma once

#include "importers/text/sheets.h"

/* In a table of queries, makes such rows cases unless their figures are what their names say. */
void aggregates_keep_queries(Sheet *sheet);
