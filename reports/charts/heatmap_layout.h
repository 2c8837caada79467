/* What a heat map says, and where, so that no text overlaps and the picture fits a screen. */
#pragma once

#include "analysis/estimate/pivot.h"
#include "reports/charts/drawing.h"

/* In pixels. */
enum { MAP_ROW = 19, MAP_GAP = 14, MAP_MARGIN = 12, MAP_WIDTH = 1600, MAP_GRID_HEIGHT = 760 };

/* Where cells stand for several cases, each sheet is drawn twice. */
typedef enum { MAP_MEANS, MAP_WORST } MapHalf;

typedef struct {
    Pivot *pivot;
    const Metric *metric;
    GHashTable *worst;      /* from a cell's Summary to the Comparison that is its worst case */
    guint halves;           /* 1 or 2 */
    GPtrArray *row_names;   /* shortened */
    int names;              /* the width of those */
    int *widths;            /* of the columns */
    int half_width;         /* of the widest half of a sheet in any picture */
    guint room[PIVOT_AXES]; /* the places of each axis in one picture */
    guint sheets_across;
} MapLayout;

/* The most detailed that fits one picture; failing that, one that takes several. */
MapLayout *map_layout_new(const Study *study, const Panel *panel);
void map_layout_free(MapLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapLayout, map_layout_free)

typedef struct {
    double change;
    const char *text; /* NULL if there is no such case */
} MapCell;

MapCell map_cell(const MapLayout *layout, guint row, guint column, guint sheet, MapHalf half);

/* The title of a line of column titles, and of one column in it. */
const char *map_key_title(const char *key);
const char *map_column_title(const MapLayout *layout, guint column, const char *key);

/* "" if there is nothing to say. */
const char *map_sheet_title(const MapLayout *layout, guint sheet, MapHalf half);

/* Of a sheet with its titles and ROWS rows, and the gap after it. */
int map_sheet_height(const MapLayout *layout, guint rows);
int map_sheet_width(const MapLayout *layout);
