/* What the columns of a wide table are, from their titles and their cells. */
#pragma once

#include "importers/text/page.h"
#include "model/labels.h"

typedef enum {
    COLUMN_SKIPPED,
    COLUMN_KEY, /* a label, or one of a long table's columns, such as run */
    COLUMN_FIGURES,
    COLUMN_SUMMARY, /* worked out from the others: a median, a change */
} ColumnKind;

/* Strings are interned, and NULL where the title does not say. */
typedef struct {
    ColumnKind kind;
    const char *key;                            /* of a COLUMN_KEY */
    const char *variant, *node, *metric, *unit; /* of COLUMN_FIGURES */
    const Labels *labels;
    int run;
} WideColumn;

/* A WideColumn for each of the sheet's titles. */
GArray *columns_classify(const Sheet *sheet);

/* The cell of ROW, or "". */
static inline const char *sheet_cell(const SheetRow *row, guint column)
{
    return column < row->cells->len ? row->cells->pdata[column] : "";
}
