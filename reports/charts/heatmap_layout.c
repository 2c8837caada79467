#include "reports/charts/heatmap_layout.h"

#include "reports/sections/summaries.h"

#include <math.h>

enum { PADDING = 8, LEAST_CELL = 46, NAME_LETTERS = 48, COLUMN_LETTERS = 22, SHEET_LETTERS = 44 };

/* Rows, columns and sheets. The labels that find no room are averaged over. */
static const PivotRoom rooms[] = {
    {{36, 12, 4}}, {{36, 12, 2}}, {{36, 12, 1}}, {{36, 8, 1}}, {{36, 4, 1}}};

/* Without a direction, the largest change either way counts as the worst. */
static double badness(const Comparison *comparison)
{
    double change = comparison->change;
    switch (comparison->subject.metric->better) {
    case BETTER_HIGHER:
        return -change;
    case BETTER_LOWER:
        return change;
    default:
        return fabs(log1p(fmax(change, -100) / 100));
    }
}

static const Summary *cell_of(const Pivot *pivot, const Comparison *comparison)
{
    const Labels *place = NULL;
    for (int axis = 0; axis < PIVOT_AXES; axis++)
        ARRAY_FOREACH(const char, key, pivot->keys[axis])
            place = labels_with(place, key,
                                text_equal(key, "variant")
                                    ? comparison->candidate->name
                                    : labels_get(comparison->subject.labels, key));
    return g_hash_table_lookup(pivot->cells, place);
}

static void find_worst(MapLayout *layout, const Panel *panel)
{
    ARRAY_FOREACH(Comparison, one, panel->comparisons) {
        const Summary *cell = cell_of(layout->pivot, one);
        const Comparison *worst = g_hash_table_lookup(layout->worst, cell);
        if (cell->cases > 1)
            layout->halves = 2;
        if (one->verdict != VERDICT_INVALID && !isnan(one->change) &&
            (!worst || badness(one) > badness(worst)))
            g_hash_table_insert(layout->worst, (gpointer)cell, one);
    }
}

MapCell map_cell(const MapLayout *layout, guint row, guint column, guint sheet, MapHalf half)
{
    const Summary *cell = pivot_cell(layout->pivot, row, column, sheet);
    if (!cell)
        return (MapCell){NAN, NULL};
    Summary shown = *cell;
    const Comparison *worst = g_hash_table_lookup(layout->worst, cell);
    if (half == MAP_WORST && worst) {
        shown = (Summary){.first = worst, .cases = 1, .size.change = worst->change};
        shown.verdicts[worst->verdict] = 1;
    }
    return (MapCell){shown.size.change, summaries_cell_text(&shown)};
}

const char *map_key_title(const char *key)
{
    return text_intern("%s:", charts_shorten(key, NAME_LETTERS));
}

const char *map_column_title(const MapLayout *layout, guint column, const char *key)
{
    const GPtrArray *columns = layout->pivot->places[PIVOT_COLUMNS];
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++) {
        const char *value = labels_get(columns->pdata[i], key);
        g_ptr_array_add(values, (gpointer)(value ? value : "-"));
    }
    return charts_shorten_among(values->pdata[column], values, COLUMN_LETTERS);
}

const char *map_sheet_title(const MapLayout *layout, guint sheet, MapHalf half)
{
    const char *labels = charts_shorten(
        labels_text(layout->pivot->places[PIVOT_SHEETS]->pdata[sheet]), SHEET_LETTERS);
    if (layout->halves == 1)
        return labels;
    if (half == MAP_MEANS)
        return text_intern("%s%smean", labels, *labels ? ": " : "");
    return verdict_on_change(layout->metric, 1) == VERDICT_CHANGED ? "largest change"
                                                                   : "worst case";
}

int map_sheet_height(const MapLayout *layout, guint rows)
{
    return (int)(1 + layout->pivot->keys[PIVOT_COLUMNS]->len + rows) * MAP_ROW + MAP_GAP;
}

int map_sheet_width(const MapLayout *layout)
{
    return (int)layout->halves * (layout->half_width + MAP_GAP);
}

static void measure_names(MapLayout *layout)
{
    const Pivot *pivot = layout->pivot;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint row = 0; row < pivot->places[PIVOT_ROWS]->len; row++)
        g_ptr_array_add(names, (gpointer)summaries_place_text(
                                   pivot->keys[PIVOT_ROWS], pivot->places[PIVOT_ROWS]->pdata[row]));
    ARRAY_FOREACH(const char, name, names)
        g_ptr_array_add(layout->row_names,
                        (gpointer)charts_shorten_among(name, names, NAME_LETTERS));
    ARRAY_FOREACH(const char, name, layout->row_names)
        layout->names = MAX(layout->names, charts_pixels(name));
    ARRAY_FOREACH(const char, key, pivot->keys[PIVOT_COLUMNS])
        layout->names = MAX(layout->names, charts_pixels(map_key_title(key)));
    layout->names += MAP_MARGIN + PADDING;
}

static int measure_column(const MapLayout *layout, guint column)
{
    const Pivot *pivot = layout->pivot;
    int width = 0;
    ARRAY_FOREACH(const char, key, pivot->keys[PIVOT_COLUMNS])
        width = MAX(width, charts_pixels(map_column_title(layout, column, key)));
    for (guint sheet = 0; sheet < pivot->places[PIVOT_SHEETS]->len; sheet++)
        for (guint row = 0; row < pivot->places[PIVOT_ROWS]->len; row++)
            for (MapHalf half = 0; half < layout->halves; half++) {
                const char *text = map_cell(layout, row, column, sheet, half).text;
                width = MAX(width, text ? charts_pixels(text) : 0);
            }
    return MAX(width + PADDING, LEAST_CELL);
}

/* Of the widest half of a sheet, if a picture has so many COLUMNS. */
static int measure_half(const MapLayout *layout, guint columns)
{
    const Pivot *pivot = layout->pivot;
    int widest = 0, width = 0;
    for (guint column = 0; column < pivot->places[PIVOT_COLUMNS]->len; column++) {
        width = (column % columns ? width : 0) + layout->widths[column];
        widest = MAX(widest, width);
    }
    for (guint sheet = 0; sheet < pivot->places[PIVOT_SHEETS]->len; sheet++)
        for (MapHalf half = 0; half < layout->halves; half++)
            widest = MAX(widest, charts_pixels(map_sheet_title(layout, sheet, half)));
    return widest;
}

static void find_room(MapLayout *layout)
{
    const Pivot *pivot = layout->pivot;
    int free_width = MAP_WIDTH - layout->names;
    guint columns = pivot->places[PIVOT_COLUMNS]->len, rows = pivot->places[PIVOT_ROWS]->len;
    layout->half_width = measure_half(layout, columns);
    while (columns > 1 && map_sheet_width(layout) > free_width)
        layout->half_width = measure_half(layout, --columns);
    while (rows > 1 && map_sheet_height(layout, rows) > MAP_GRID_HEIGHT)
        rows--;
    guint sheets = pivot->places[PIVOT_SHEETS]->len;
    guint across = MAX(free_width / map_sheet_width(layout), 1),
          down = MAX(MAP_GRID_HEIGHT / map_sheet_height(layout, rows), 1);
    layout->room[PIVOT_ROWS] = rows;
    layout->room[PIVOT_COLUMNS] = columns;
    layout->room[PIVOT_SHEETS] = MIN(across * down, sheets);
    /* As few lines of sheets as will do, filled evenly. */
    down = (layout->room[PIVOT_SHEETS] - 1) / across + 1;
    while (across > 1 && (across - 1) * down >= layout->room[PIVOT_SHEETS])
        across--;
    layout->sheets_across = across;
}

static MapLayout *lay_out(const Study *study, const Panel *panel, PivotRoom room)
{
    MapLayout *layout = g_new(MapLayout, 1);
    *layout = (MapLayout){.pivot = pivot_new(study, panel, room),
                          .metric = panel->metric,
                          .worst = g_hash_table_new(NULL, NULL),
                          .halves = 1,
                          .row_names = g_ptr_array_new()};
    find_worst(layout, panel);
    measure_names(layout);
    guint columns = layout->pivot->places[PIVOT_COLUMNS]->len;
    layout->widths = g_new0(int, columns);
    for (guint column = 0; column < columns; column++)
        layout->widths[column] = measure_column(layout, column);
    find_room(layout);
    return layout;
}

MapLayout *map_layout_new(const Study *study, const Panel *panel)
{
    for (const PivotRoom *room = rooms;; room++) {
        MapLayout *layout = lay_out(study, panel, *room);
        gboolean fits = TRUE;
        for (int axis = 0; axis < PIVOT_AXES; axis++)
            fits &= layout->room[axis] == layout->pivot->places[axis]->len;
        if (fits || room == &rooms[G_N_ELEMENTS(rooms) - 1])
            return layout;
        map_layout_free(layout);
    }
}

void map_layout_free(MapLayout *layout)
{
    pivot_free(layout->pivot);
    g_hash_table_unref(layout->worst);
    g_ptr_array_unref(layout->row_names);
    g_free(layout->widths);
    g_free(layout);
}
