/* What the cells of a column show about its role, whatever its title. */
#pragma once

#include "importers/text/role.h"

typedef struct {
    guint figures, changes, words;
    gboolean all_whole, has_baseline, all_sides;
    const SheetRow *slip; /* the first row whose cell is no quantity, or NULL */
    const char *unit;     /* of its first figure: "ms" for any duration, "" for none */
    gboolean has_sizes;   /* such as 10k or 4GB */
    int line_with_m;      /* where a figure such as 1.2m is, or 0 */
    gboolean all_round;   /* as settings are: 0.05, 250, 4096 */
    gboolean all_dates;   /* with or without a time of day */
    gboolean names_runs;  /* run1, run2 */
    gboolean counts_rows; /* 1, 2, 3, or from 0 as pandas does */
    gboolean rises;       /* in whole numbers, from each row to the next */
    size_t digits;        /* how many digits its first figure starts with */
} Contents;

Contents evidence_contents(const Sheet *sheet, guint column, char mark);

/* The decimal mark, as far as it matters for comparing cells. */
char evidence_mark(const Sheet *sheet);

/* Whether the figures of two columns are alike in every row. */
gboolean evidence_alike(const Sheet *sheet, guint column, guint other);

/* Whether COLUMN goes up in equal steps, though it may start again. */
gboolean evidence_ticks(const Sheet *sheet, guint column, char mark);

/* How many different cells COLUMN has. */
guint evidence_distinct(const Sheet *sheet, guint column);

/*
 * Whether COLUMN splits the runs of a case as a setting does, and chance does not: into equal
 * groups, into groups that follow each other, or by the same values in every case.
 */
gboolean evidence_splits_cases(const Sheet *sheet, const GArray *columns, guint column);
