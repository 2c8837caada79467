/* Aligned tables. In Markdown, one that is too wide is split, and never wrapped. */
#pragma once

#include "model/table.h"
#include "reports/document/plain_text.h"

/* Adds to CUT the whole text, interned, of each cell that it cut and tagged "#1", "#2", ... */
void plain_write_table(GString *out, const Table *table, PlainStyle style, GPtrArray *cut);

/* Whether TABLE stays in one piece in Markdown of that WIDTH. */
gboolean plain_table_fits(const Table *table, int width);
