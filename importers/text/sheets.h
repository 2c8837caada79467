/* A page and its tables: what passes from one stage of reading typed text to the next. */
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
    GPtrArray *cells;    /* interned; quantity_parse() gives a figure's value and unit */
    gboolean is_summary; /* such as "median": its cells may be fewer than the columns */
    GPtrArray *remarks;  /* what stood after each figure, such as "(-20%)"; see sheet_remark() */
} SheetRow;

/* Why a table cannot be read one way only. Strings are interned. */
typedef struct {
    int line;
    const char *cause; /* NULL if there is no doubt */
    const char *hint;  /* names what settles it */
} SheetDoubt;

/*
 * One table, with one title a column: a header of two rows is joined, as in "master tps". Runs that
 * are listed after or under their side's name come as the columns run, variant and value. A column
 * of sizes such as "1M" that only name the rows has "label:" before its title.
 */
typedef struct {
    int line, last_line;    /* of its header, and of its last row */
    char delimiter;         /* ' ' for any white space */
    GPtrArray *titles;      /* interned */
    GPtrArray *rows;        /* SheetRow */
    SheetDoubt doubt;       /* a table with one must be refused */
    gboolean is_of_records; /* as in Grid */
} Sheet;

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
    GArray *asides;    /* int: where tables start that only explain the results, and are no Sheet */
    GArray *untitled;  /* int: where rows of figures start that no header fits */
} Page;

/* NULL outside the page. */
static inline PageLine *page_line(const Page *page, int line)
{
    return line >= 1 && (guint)line <= page->lines->len
               ? &g_array_index(page->lines, PageLine, line - 1)
               : NULL;
}

/* Takes over TITLES. */
Sheet *sheet_new(int line, char delimiter, GPtrArray *titles);
void sheet_add_row(Sheet *sheet, int line, GPtrArray *cells, gboolean is_summary);
void sheet_free(gpointer sheet);
void sheet_row_free(gpointer row);

/* A doubt that --columns settles. */
SheetDoubt sheet_doubt_of_columns(int line, const char *cause);
