/* Columns that were worked out from two others, found by their arithmetic. */
#pragma once

#include "importers/text/sheets.h"

/* Each column is tried with each pair of others, so a wider table goes by its titles alone. */
enum { DERIVED_MOST_COLUMNS = 32 };

/* A number as someone wrote it. */
typedef struct {
    double value;
    double step; /* one unit of its last digit, such as 0.01 for "1.25" */
} Written;

gboolean written_read(const char *text, char mark, Written *written);

typedef enum {
    FORMULA_NONE,
    FORMULA_RATIO,      /* b / a */
    FORMULA_CHANGE,     /* 100 (b - a) / a, of either sign */
    FORMULA_SHARE,      /* 100 b / a */
    FORMULA_FRACTION,   /* (b - a) / a, of either sign */
    FORMULA_DIFFERENCE, /* b - a, of either sign */
} Formula;

typedef struct {
    Formula formula;
    guint a, b; /* columns */
    guint fits, misses;
    double chance; /* that some pair of columns would fit those rows anyway */
} Derivation;

/* A Derivation as tried on one row: the cell as written, and what the formula gives. */
typedef struct {
    Written stated, a, b;
    double actual;
    double slack; /* how far rounding may set `stated` and `actual` apart */
    gboolean fits;
} DerivedCell;

/* FALSE if ROW lacks one of the three figures. */
gboolean derivation_try(Derivation derivation, const SheetRow *row, guint column, char mark,
                        DerivedCell *cell);

/*
 * The formula, over one of PAIRS of columns, that most rows of COLUMN follow, if at least half do.
 * PAIRS are Derivations of which only `a` and `b` are set.
 */
Derivation derivation_find(const Sheet *sheet, guint column, const GArray *pairs, char mark);

/* Whether most rows fit, and more closely than chance would make them. */
gboolean derivation_is_sure(Derivation derivation);
