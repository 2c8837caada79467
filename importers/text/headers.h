/* The titles of a table: one row or two, wrapped, or with the first left out. */
#pragma once

#include "importers/text/sheets.h"

/* A row of figures that may be a table's first. */
typedef struct {
    const Page *page;
    int line;
    int floor; /* the header must lie below this line */
    char delimiter;
    GPtrArray *cells;
} FirstRow;

/* A sheet without rows, if the lines above ROW agree with it in separator and count; else NULL. */
Sheet *header_above(const FirstRow *row);

/* Likewise if ROW is itself a header, of numbers: "clients 1 8 64" over a row for each side. */
Sheet *header_of_numbers(const FirstRow *row);

/* Whether CELLS can only be such a header. */
gboolean header_counts_up(const GPtrArray *cells);

/* If not, header_fit_row() would leave the row as it is. */
gboolean header_may_join_cells(const GPtrArray *titles, const GPtrArray *cells);

/* Joins the spaced CELLS of a row that belong together, as far as that makes them fit TITLES. */
void header_fit_row(const GPtrArray *titles, GPtrArray *cells);
