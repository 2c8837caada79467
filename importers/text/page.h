/* A mail or any other text as lines, with its headings and the tables found in it. */
#pragma once

#include "importers/text/sheets.h"

/* TITLES, if not NULL, are the columns of the one table that TEXT is. */
Page *page_read(const char *text, const GPtrArray *titles);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

/* The number of the nearest line above LINE that has words, or 0 if a table or the top comes first.
 */
int page_line_above(const Page *page, int line);

/* Whether TEXT is a heading that any report has, such as "Results". */
gboolean page_is_stock_heading(const char *text);
