/* A table in a page: its markup, the style of its columns, and its details for the script. */
#pragma once

#include "reports/document/document.h"

/* Whether the script lets it be filtered, sorted and saved. */
gboolean html_table_has_tools(const Table *table);

/*
 * NUMBER tells apart the tables of the page at the path PAGE. The table's CSS is added to STYLE.
 * Returns the width, in characters, that a row needs if no cell is to wrap.
 */
int html_table_write(GString *out, GString *style, const Block *block, guint number,
                     const char *page);
