/* A pivot in colour. Every cell has its figure too, so that nothing rests on telling colours apart.
 */
#include "reports/charts/charts.h"
#include "reports/charts/drawing.h"
#include "reports/sections/summaries.h"

#include <math.h>

/* In pixels. The plot's coordinates are those, from the top left. */
enum {
    ROW = 19,
    LETTER = 8,
    LEAST_CELL = 54,
    MOST_CELL = 190,
    GAP = 14,
    TITLE = 62,
    KEY_LINE = 17
};
enum { MOST_NAME_LETTERS = 48, KEY_LETTERS = 112 };

/* The colours are full at these changes, on the logarithms, at least and at most. */
static const double LEAST_SCALE = 0.05, MOST_SCALE = 0.7;

typedef struct {
    Chart *chart;
    const Pivot *pivot;
    const Metric *metric;
    int names, cell, sheet_width, sheet_height, sheets_across;
    double scale;
} Map;

/* Blue for better and orange for worse, which every common kind of colour blindness tells apart. */
static guint colour_of(const Map *map, double percent)
{
    static const guint8 worse[] = {240, 130, 40}, better[] = {80, 160, 220};
    if (isnan(percent))
        return 0xdddddd;
    gboolean is_better = map->metric->better == BETTER_HIGHER ? percent > 0 : percent < 0;
    double depth = fmin(fabs(log1p(percent / 100)) / map->scale, 1);
    guint colour = 0;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | (guint)lround(250 + depth * ((is_better ? better : worse)[i] - 250));
    return colour;
}

static void write_text(const Map *map, const char *text, double x, double y, const char *alignment)
{
    chart_line(map->chart, "set label %s at %.0f,%.0f %s front",
               gnuplot_quote(map->chart, text, FALSE), x, y, alignment);
}

static void draw_sheet(const Map *map, guint sheet)
{
    const Pivot *pivot = map->pivot;
    const GPtrArray *rows = pivot->places[PIVOT_ROWS], *columns = pivot->places[PIVOT_COLUMNS];
    int across = (int)sheet % map->sheets_across, down = (int)sheet / map->sheets_across;
    double left = map->names + across * map->sheet_width,
           top = down * map->sheet_height + ROW / 2.0;
    write_text(map,
               charts_shorten(labels_text(pivot->places[PIVOT_SHEETS]->pdata[sheet]),
                              map->sheet_width / LETTER),
               left, top, "left");
    ARRAY_FOREACH(const char, key, pivot->keys[PIVOT_COLUMNS]) {
        top += ROW;
        if (across == 0)
            write_text(map, charts_shorten(text_intern("%s:", key), map->names / LETTER),
                       left - LETTER, top, "right");
        for (guint column = 0; column < columns->len; column++) {
            const char *value = labels_get(columns->pdata[column], key);
            write_text(map, charts_shorten(value ? value : "-", map->cell / (LETTER - 1)),
                       left + (column + 0.5) * map->cell, top, "center");
        }
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint row = 0; row < rows->len; row++)
        g_ptr_array_add(names,
                        (gpointer)summaries_place_text(pivot->keys[PIVOT_ROWS], rows->pdata[row]));
    for (guint row = 0; row < rows->len; row++) {
        top += ROW;
        if (across == 0)
            write_text(map, charts_shorten_among(names->pdata[row], names, MOST_NAME_LETTERS),
                       left - LETTER, top, "right");
        for (guint column = 0; column < columns->len; column++) {
            const Summary *cell = pivot_cell(pivot, row, column, sheet);
            double x = left + column * map->cell;
            if (!cell)
                continue;
            chart_line(
                map->chart,
                "set object rect from %.0f,%.0f rto %d,%d fc rgb \"#%06x\" fs solid noborder", x,
                top - ROW / 2.0, map->cell - 1, ROW - 1, colour_of(map, cell->size.change));
            write_text(map, summaries_cell_text(cell), x + map->cell / 2.0, top, "center");
        }
    }
}

static int widest(const Pivot *pivot, int axis, gboolean is_joined)
{
    int letters = 0;
    for (guint i = 0; i < pivot->places[axis]->len; i++) {
        const Labels *place = pivot->places[axis]->pdata[i];
        LABELS_FOREACH(label, place)
            letters =
                MAX(letters, text_width(is_joined ? summaries_place_text(pivot->keys[axis], place)
                                                  : label.value));
    }
    return MIN(letters, MOST_NAME_LETTERS);
}

static Map lay_out(const Pivot *pivot, const Metric *metric)
{
    Map map = {.pivot = pivot, .metric = metric, .scale = LEAST_SCALE};
    int letters = widest(pivot, PIVOT_ROWS, TRUE), columns = (int)pivot->places[PIVOT_COLUMNS]->len;
    ARRAY_FOREACH(const char, key, pivot->keys[PIVOT_COLUMNS])
        letters = MAX(letters, MIN(text_width(key) + 1, MOST_NAME_LETTERS));
    map.names = (letters + 2) * LETTER;
    map.cell = CLAMP((widest(pivot, PIVOT_COLUMNS, FALSE) + 1) * LETTER, LEAST_CELL, MOST_CELL);
    map.sheet_width = columns * map.cell + GAP;
    ARRAY_FOREACH(const Labels, place, pivot->places[PIVOT_SHEETS])
        map.sheet_width =
            MAX(map.sheet_width, MIN(text_width(labels_text(place)), MOST_NAME_LETTERS) * LETTER);
    map.sheets_across = CLAMP((CHART_WIDTH - map.names) / map.sheet_width, 1,
                              (int)pivot->places[PIVOT_SHEETS]->len);
    map.sheet_height =
        (int)(1 + pivot->keys[PIVOT_COLUMNS]->len + pivot->places[PIVOT_ROWS]->len) * ROW + GAP;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, pivot->cells);
    for (gpointer cell; g_hash_table_iter_next(&iterator, NULL, &cell);)
        map.scale =
            fmin(fmax(map.scale, fabs(log1p(((Summary *)cell)->size.change / 100))), MOST_SCALE);
    return map;
}

static void add_heatmap(GPtrArray *charts, const Study *study, const Panel *panel)
{
    g_autoptr(Pivot) pivot = pivot_new(study, panel, HEATMAP_ROOM);
    Map map = lay_out(pivot, panel->metric);
    g_autofree char *cells = summaries_explain_cells(pivot),
                    *down = text_list(pivot->keys[PIVOT_ROWS], "and", G_MAXINT);
    gboolean has_direction = verdict_on_change(panel->metric, 1) != VERDICT_CHANGED;
    g_autoptr(GString) key = g_string_new(NULL);
    g_autofree char *sentences = g_strdup_printf("Rows: %s. %s %s", *down ? down : "all", cells,
                                                 has_direction ? "Blue is better, orange worse."
                                                               : "Blue is lower, orange higher.");
    text_append_wrapped(key, sentences, KEY_LETTERS, "", "");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(key->str), "\n", -1);

    int sheets = (int)pivot->places[PIVOT_SHEETS]->len;
    int bottom = (sheets + map.sheets_across - 1) / map.sheets_across * map.sheet_height;
    int height = bottom + (int)(g_strv_length(lines) + 1) * KEY_LINE;
    int width = MAX(CHART_WIDTH, map.names + map.sheets_across * map.sheet_width);
    map.chart = charts_start_wide(
        charts, "heatmap", panel, width, height + TITLE,
        text_intern("%s of %s against %s (%s)", display_panel_name(study, panel),
                    study->sides->len > 2 ? "each variant" : (const char *)study->sides->pdata[1],
                    study_baseline(study), display_direction(panel->metric)));
    chart_line(map.chart, "unset border; unset tics; unset key");
    chart_line(map.chart,
               "set lmargin at screen 0; set rmargin at screen 1; set bmargin at screen 0");
    chart_line(map.chart, "set tmargin at screen %.4f", (double)height / (height + TITLE));
    for (int sheet = 0; sheet < sheets; sheet++)
        draw_sheet(&map, sheet);
    for (int i = 0; lines[i]; i++)
        write_text(&map, lines[i], GAP, bottom + (i + 0.5) * KEY_LINE, "left");
    chart_line(map.chart, "plot [0:%d][%d:0] -1", width, height);
}

void charts_add_heatmaps(GPtrArray *charts, const Study *study)
{
    ARRAY_FOREACH(const Panel, panel, study->panels)
        if (panel->comparisons->len > 1)
            add_heatmap(charts, study, panel);
}
