/* A row called "avg" or "max" may sum up the others, or be the time of that SQL aggregate. */
#pragma once

#include "importers/text/sheets.h"

/*
 * In a table of queries, treats such rows as cases, unless their figures really are the average,
 * maximum and so on of the other rows.
 */
void aggregates_keep_queries(Sheet *sheet);
