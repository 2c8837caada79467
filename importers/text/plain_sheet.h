/* Takes out of a table whatever is only a matter of how it was drawn. */
#pragma once

#include "importers/text/sheets.h"

/* Parts figures from their remarks, marks labels, and turns titles that are numbers into a column.
 */
void sheet_make_plain(Sheet *sheet);
