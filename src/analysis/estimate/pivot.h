/* A panel's changes as a grid, with some labels down it, some across, and some from sheet to sheet.
 */
#pragma once

#include "analysis/estimate/summary.h"

enum { PIVOT_ROWS, PIVOT_COLUMNS, PIVOT_SHEETS, PIVOT_AXES };

typedef struct {
    /* The most rows, columns and sheets that the labels chosen for the axes may make. */
    guint most[PIVOT_AXES];
} PivotRoom;

/* For axes that the user has named: every row, and a sheet for each candidate only. */
#define PIVOT_ROOM_AS_ASKED ((PivotRoom){{G_MAXUINT, G_MAXUINT, 1}})

typedef struct {
    GPtrArray *keys[PIVOT_AXES];   /* "variant" stands for the candidate */
    GPtrArray *places[PIVOT_AXES]; /* Labels, in order; a lone NULL on an axis without keys */
    GPtrArray *averaged;           /* the keys that vary within a cell */
    guint all_rows;                /* the number of rows before only the most changed were kept */
    GHashTable *cells;
    gboolean has_invalid;
} Pivot;

/* The axes are those of the study's `pivot` option, or else the labels that explain most. */
Pivot *pivot_new(const Study *study, const Panel *panel, PivotRoom room);
void pivot_free(Pivot *pivot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pivot, pivot_free)

/* The cases at these places, or NULL if there are none. */
const Summary *pivot_cell(const Pivot *pivot, guint row, guint column, guint sheet);
