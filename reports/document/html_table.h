/* A table in a page: its markup, the style of its columns, and its details for the script. */
#pragma once

#include "model/table.h"

/* Whether the script lets it be filtered, sorted and saved. */
gboolean html_table_has_tools(const Table *table);

/* NUMBER tells the tables of a page apart. Rules for the page's head are added to STYLE. */
void html_table_write(GString *out, GString *style, const Table *table, guint number);

/* The letters of a line that has each cell of a row unbroken. */
int html_table_full_width(const Table *table);
