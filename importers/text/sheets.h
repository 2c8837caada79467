/* Finds the tables of a page. Rows of figures are a table only if a header above them fits. */
#pragma once

#include "base/array.h"

typedef struct {
    char *text;                       /* without the marks of quoting */
    int depth;                        /* of quoting */
    const char *section, *subsection; /* the headings above it that say something, or NULL */
    gboolean is_in_table;
} PageLine;

typedef struct {
    int line;
    GPtrArray *cells;    /* interned */
    gboolean is_summary; /* such as "median": its cells may be fewer than the columns */
} SheetRow;

/* One table. */
typedef struct {
    int line, last_line; /* of its header, and of its last row */
    char delimiter;      /* ' ' for any white space */
    GPtrArray *titles;   /* interned */
    GPtrArray *rows;     /* SheetRow */
} Sheet;

typedef struct {
    GArray *lines;     /* PageLine; line N is at index N - 1 */
    GPtrArray *sheets; /* Sheet */
    GArray *untitled;  /* int: where rows of figures start that no header fits */
} Page;

/* NULL outside the page. */
static inline PageLine *page_line(const Page *page, int line)
{
    return line >= 1 && (guint)line <= page->lines->len
               ? &g_array_index(page->lines, PageLine, line - 1)
               : NULL;
}

void sheets_find(Page *page);

/* Makes all of the page one table with these TITLES, less any header or title of its own. */
void sheets_take_whole(Page *page, const GPtrArray *titles);

void sheet_free(gpointer sheet);
