/* A page and its tables: what passes from one stage of reading typed text to the next. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    char *text;                       /* without the marks of quoting */
    int depth;                        /* of quoting */
    const char *section, *subsection; /* the headings above it that say something, or NULL */
    bool is_in_table, is_in_list;
    bool is_named;    /* a notice has named it as a row that no header fits */
    bool starts_part; /* the text, an attachment or a fenced block starts or ends here */
} PageLine;

typedef struct {
    int line;
    GPtrArray *cells;    /* interned; quantity_parse() gives a figure's value and unit */
    gboolean is_summary; /* such as "median": its cells may be fewer than the columns */
    GPtrArray *remarks;  /* what stood after each figure, such as "(-20%)"; see sheet_remark() */
} SheetRow;

/* Why a block is refused or passed over. Strings are interned. */
typedef struct {
    int line;
    const char *cause; /* NULL if there is no doubt */
    const char *hint;  /* names what settles it, if anything does */
} SheetDoubt;

/*
 * One table, with one title a column: a header of two rows is joined, as in "master tps". A list
 * comes as a row for each figure, in the columns below.
 */
typedef struct {
    int line, last_line;    /* of its header, and of its last row */
    char delimiter;         /* ' ' for any white space */
    GPtrArray *titles;      /* interned */
    GPtrArray *rows;        /* SheetRow */
    SheetDoubt doubt;       /* a table with one must be refused */
    gboolean is_of_records; /* a program wrote it, so no row sums up others */
    gboolean is_list;
} Sheet;

/* The columns of a list. LIST_RUN is empty, except that a summary has its name there. */
enum { LIST_RUN, LIST_VARIANT, LIST_CASE, LIST_METRIC, LIST_UNIT, LIST_VALUE };

/* The cell of ROW, or "". */
static inline const char *sheet_cell(const SheetRow *row, guint column)
{
    return column < row->cells->len ? row->cells->pdata[column] : "";
}

/* The remark on a cell, or "". */
static inline const char *sheet_remark(const SheetRow *row, guint column)
{
    const char *remark = array_at(row->remarks, column);
    return remark ? remark : "";
}

typedef struct {
    GArray *lines;     /* PageLine; line N is at index N - 1 */
    GPtrArray *sheets; /* Sheet */
    GArray *passed;    /* SheetDoubt: the blocks of figures that are no Sheet */
} Page;

/* NULL outside the page. */
static inline PageLine *page_line(const Page *page, int line)
{
    return line >= 1 && (guint)line <= page->lines->len
               ? &g_array_index(page->lines, PageLine, line - 1)
               : NULL;
}

/* Empty outside the page. */
static inline const char *page_text(const Page *page, int line)
{
    return page_line(page, line) ? page_line(page, line)->text : "";
}

/* Takes over TITLES. */
Sheet *sheet_new(int line, char delimiter, GPtrArray *titles);
void sheet_add_row(Sheet *sheet, int line, GPtrArray *cells, gboolean is_summary);
void sheet_free(gpointer sheet);
void sheet_row_free(gpointer row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Refuses SHEET for the first CAUSE that it is given. */
void sheet_doubt(Sheet *sheet, int line, const char *cause, const char *hint);

/* Takes over SHEET, and marks its lines. */
void page_add_sheet(Page *page, Sheet *sheet);

/* The nearest line above LINE that has words, or 0 if a table, a list or the top comes first. */
int page_line_above(const Page *page, int line);

/* The next line below LINE that is neither blank nor a rule, in the same part and quote, or 0. */
int page_line_below(const Page *page, int line);

/* Whether a blank line stands between the two. */
gboolean page_has_gap(const Page *page, int upper, int lower);

/* The option --lines, interned, for those lines and for the caption over them. */
const char *page_lines_option(const Page *page, int first, int last);

/* The hint for rows like CELLS, from FIRST to LAST, that need titles. */
const char *page_columns_hint(const Page *page, int first, int last, const GPtrArray *cells);
