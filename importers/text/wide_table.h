/* Reads the tables of a page, each by rewriting it as a long one. */
#pragma once

#include "importers/common/grid.h"
#include "importers/common/sink.h"
#include "importers/text/page.h"

gboolean wide_tables_read(const Page *page, Sink *sink, GError **error);

/* Fails if the last table of PAGE, with FURTHER_ROWS more, would be too large. Stores nothing. */
gboolean wide_tables_check_size(const Page *page, guint64 further_rows, Sink *sink, GError **error);

/* Reads GRID, whose first row is the header, as long or wide, once --pick has rewritten that. */
gboolean any_table_read(Grid *grid, Sink *sink, GError **error);
