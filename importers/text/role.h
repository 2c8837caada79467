/* What one column of a wide table is taken for. */
#pragma once

#include "importers/text/derived.h"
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
    const char *multiple;                       /* "k", where its figures are thousands */
    const Labels *labels;
    int run;
    gboolean is_declared;  /* the user gave the role, so the cells cannot change it */
    gboolean has_units;    /* its cells name metrics with units, such as "Load (s)" */
    gboolean is_moment;    /* a date that also names the revision of its row */
    Derivation derivation; /* of a COLUMN_SUMMARY, if its cells follow one */
    SheetDoubt doubt;      /* if it reads two ways, which give different verdicts */
} WideColumn;

#define COLUMN_AT(columns, index) (&g_array_index(columns, WideColumn, index))
