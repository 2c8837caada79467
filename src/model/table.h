/* Rows and columns on their way to the user, in whichever format. */
#pragma once

#include "base/array.h"

typedef enum { CELL_NULL, CELL_TEXT, CELL_NUMBER } CellKind;
typedef enum { TONE_PLAIN, TONE_BAD, TONE_DOUBTFUL, TONE_GOOD } Tone;

typedef struct {
    const char *text;
    CellKind kind;
    Tone tone;
} Cell;

typedef struct {
    const char *title;
    gboolean is_key;         /* says what a row is about, so every part of a split table has it */
    gboolean joins_previous; /* a split table keeps it beside the column before */
    gboolean aligns_right;   /* set by the first number in it, unless set by hand */
} Column;

typedef enum {
    DETAIL_LABEL,   /* a key and its value, by which rows can be picked */
    DETAIL_FIGURES, /* this and the rest are shown when the row is opened */
    DETAIL_SENTENCE,
    DETAIL_CODE,
} DetailKind;

#define EVERY_ROW G_MAXUINT

/* What a row has beyond its cells. Only the HTML page shows it. */
typedef struct {
    guint row; /* or EVERY_ROW */
    DetailKind kind;
    const char *title, *text;
} Detail;

typedef struct {
    GArray *columns; /* Column */
    GArray *cells;   /* Cell, row by row */
    GArray *details; /* Detail */
    GStringChunk *titles, *texts;
} Table;

Table *table_new(void);

/* With a column for each of TITLES, as WORDS() makes them. */
Table *table_with_columns(const char *const *titles);

/* TABLE itself, for a second owner: it then takes one more table_free(). */
Table *table_share(Table *table);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Add every column before the first cell. The pointer is valid until the next column is added. */
Column *table_add_column(Table *table, const char *title);

/* These copy what they are given into the next cell. NULL and NaN make an empty one. */
Cell *table_add_cell(Table *table, const char *text, CellKind kind);
Cell *table_add_text(Table *table, const char *text);
Cell *table_add_printf(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
Cell *table_add_number(Table *table, double value);

/* Copies the texts. A detail without TEXT is left out. */
void table_add_detail(Table *table, guint row, DetailKind kind, const char *title,
                      const char *text);

guint table_row_count(const Table *table);
void table_drop_rows(Table *table);

static inline const Column *table_column(const Table *table, guint column)
{
    return &g_array_index(table->columns, Column, column);
}

static inline const Cell *table_cell(const Table *table, guint row, guint column)
{
    return &g_array_index(table->cells, Cell, row * table->columns->len + column);
}
