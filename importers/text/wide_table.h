/* Reads the tables of a page, each by rewriting it as a long one. */
#pragma once

#include "importers/common/grid.h"
#include "importers/common/sink.h"
#include "importers/text/page.h"

gboolean wide_tables_read(const Page *page, Sink *sink, GError **error);

/*
 * Fails if the tables of PAGE that are as wide as its last would be too large with TIMES their
 * rows. This lets a huge file be refused from its opening.
 */
gboolean wide_tables_check_size(const Page *page, double times, Sink *sink, GError **error);

/* Reads GRID, whose first row is the header, as long or wide, once --pick has rewritten that. */
gboolean any_table_read(Grid *grid, Sink *sink, GError **error);
