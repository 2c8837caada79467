/* Finds the tables of a page. Rows of figures are a table only if a header above them fits. */
#pragma once

#include "importers/text/sheets.h"

void sheets_find(Page *page);

/* Makes all of the page one table with these TITLES, less any header or title of its own. */
void sheets_take_whole(Page *page, const GPtrArray *titles);
