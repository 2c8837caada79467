/* Delimited text as rows of cells. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/reader.h"

typedef struct {
    int line;
    guint count; /* up to the last cell that is not empty */
    guint width; /* with the empty cells at the end too; 0 unless grid_parse() made the row */
    const char *cells[]; /* without surrounding spaces */
} Row;

typedef struct {
    GPtrArray *rows; /* Row; empty rows are left out */
    char delimiter;
    /* A program wrote the rows, so none sums up others or takes cells from the row above. */
    gboolean is_of_records;
    int open_quote_line; /* where a quote opens that never closes, or 0 */
    Arena arena;
} Grid;

/* Splits TEXT, whose first line is FIRST_LINE, as CSV. A DELIMITER of 0 means one cell a row. */
Grid *grid_parse(const char *text, gsize length, char delimiter, int first_line);

/* Text in memory that is split a piece at a time, since a Grid is several times its text's size. */
typedef struct {
    const char *text;
    gsize length;
    int line; /* on which `text` starts */
    char delimiter;
} GridText;

/* Takes whole rows, of about a mebibyte, off the start of REST. */
Grid *grid_parse_some(GridText *rest);

/* The next whole rows of READER, of about a mebibyte. */
Grid *grid_read_some(Reader *reader, char delimiter);

void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* "" past the end of the row, or for a negative COLUMN. */
static inline const char *row_cell(const Row *row, int column)
{
    return column >= 0 && (guint)column < row->count ? row->cells[column] : "";
}
