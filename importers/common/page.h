/* A mail or any other text as lines, with its headings and the tables found in it. */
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

/* TITLES, if not NULL, are the columns of the one table that TEXT is. */
Page *page_read(const char *text, const GPtrArray *titles);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

/* NULL outside the page. */
static inline PageLine *page_line(const Page *page, int line)
{
    return line >= 1 && (guint)line <= page->lines->len
               ? &g_array_index(page->lines, PageLine, line - 1)
               : NULL;
}

/* The number of the nearest line above LINE that has words, or 0 if a table or the top comes first.
 */
int page_line_above(const Page *page, int line);

/* Whether TEXT is a heading that any report has, such as "Results". */
gboolean page_is_stock_heading(const char *text);
