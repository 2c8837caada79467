/* Results typed as a table: a delimited file, or a table among other text. */
#pragma once

#include "importers/text/sheets.h"

/* In both, TITLES are NULL or those of --columns, which then stand in for any header. */

/* If the part of PAGE that starts at LINE is delimited, adds its sheets and returns its last line.
 */
int tables_add_delimited(Page *page, int line, const GPtrArray *titles);

/* The table that starts at LINE, or NULL. */
Sheet *table_at(const Page *page, int line, const GPtrArray *titles);

/* The cells of a row between spaces that has no titles to go by. Its first words are one cell. */
GPtrArray *table_loose_cells(const char *text);
