/* A pivot in colour. Every cell has its figure too, so that nothing rests on telling colours apart.
 */
#include "reports/charts/charts.h"

#include "reports/charts/cases.h"
#include "reports/charts/heatmap_layout.h"
#include "reports/charts/sides.h"
#include "reports/charts/titles.h"
#include "reports/sections/summaries.h"

#include <math.h>

/* In pixels. The plot's coordinates are those, from the top left under the title. */
enum { TITLE = 50, KEY_LINE = 17, SWATCH = 64, KEY_LETTER = 8, NAME_GAP = 6 };

/* The colours are full at the first of these changes that no cell passes, or else at the last. */
static const double full_percents[] = {5, 10, 20, 50, 100};

/* One picture, with the places of each axis from FIRST up to END. */
typedef struct {
    Chart *chart;
    const MapLayout *layout;
    double full;
    guint first[PIVOT_AXES], end[PIVOT_AXES];
} Map;

static double size_of(double percent)
{
    return fabs(log1p(fmax(percent, -100) / 100));
}

/* Blue for better and orange for worse, which every common kind of colour blindness tells apart. */
static guint colour_of(const Map *map, double percent)
{
    static const guint8 worse[] = {240, 130, 40}, better[] = {80, 160, 220};
    if (isnan(percent))
        return 0xdddddd;
    gboolean is_better = map->layout->metric->better == BETTER_HIGHER ? percent > 0 : percent < 0;
    double depth = fmin(size_of(percent) / size_of(map->full), 1);
    guint colour = 0;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | (guint)lround(250 + depth * ((is_better ? better : worse)[i] - 250));
    return colour;
}

static double choose_full_percent(const MapLayout *layout)
{
    double largest = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, layout->worst);
    for (gpointer cell, worst; g_hash_table_iter_next(&iterator, &cell, &worst);)
        largest = fmax(largest, fmax(size_of(((Summary *)cell)->size.change),
                                     size_of(((Comparison *)worst)->change)));
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(full_percents) && size_of(full_percents[i]) < largest)
        i++;
    return full_percents[i];
}

/* Y is the top of the text's row. */
static void write_text(const Map *map, const char *text, int x, int y, const char *alignment)
{
    if (*text)
        chart_line(map->chart, "set label %s at %d,%d %s front",
                   gnuplot_quote(map->chart, text, FALSE), x, y + MAP_ROW / 2, alignment);
}

static void draw_cell(const Map *map, MapCell cell, int x, int y, int width)
{
    if (!cell.text)
        return;
    chart_line(map->chart,
               "set object rect from %d,%d rto %d,%d fc rgb \"#%06x\" fs solid noborder", x, y,
               width - 1, MAP_ROW - 1, colour_of(map, cell.change));
    write_text(map, cell.text, x + width / 2, y, "center");
}

static void draw_names(const Map *map, int y)
{
    int x = map->layout->names - NAME_GAP;
    ARRAY_FOREACH(const char, key, map->layout->pivot->keys[PIVOT_COLUMNS])
        write_text(map, map_key_title(key), x, y += MAP_ROW, "right");
    for (guint row = map->first[PIVOT_ROWS]; row < map->end[PIVOT_ROWS]; row++)
        write_text(map, map->layout->row_names->pdata[row], x, y += MAP_ROW, "right");
}

static void draw_half(const Map *map, guint sheet, MapHalf half, int x, int top)
{
    const MapLayout *layout = map->layout;
    write_text(map, map_sheet_title(layout, sheet, half), x, top, "left");
    for (guint column = map->first[PIVOT_COLUMNS]; column < map->end[PIVOT_COLUMNS]; column++) {
        int y = top, width = layout->widths[column];
        ARRAY_FOREACH(const char, key, layout->pivot->keys[PIVOT_COLUMNS])
            write_text(map, map_column_title(layout, column, key), x + width / 2, y += MAP_ROW,
                       "center");
        for (guint row = map->first[PIVOT_ROWS]; row < map->end[PIVOT_ROWS]; row++)
            draw_cell(map, map_cell(layout, row, column, sheet, half), x, y += MAP_ROW, width);
        x += width;
    }
}

static void draw_sheets(const Map *map, int top, int sheet_height)
{
    const MapLayout *layout = map->layout;
    for (guint sheet = map->first[PIVOT_SHEETS]; sheet < map->end[PIVOT_SHEETS]; sheet++) {
        guint place = sheet - map->first[PIVOT_SHEETS];
        int across = (int)(place % layout->sheets_across),
            y = top + (int)(place / layout->sheets_across) * sheet_height;
        if (across == 0)
            draw_names(map, y);
        for (MapHalf half = 0; half < layout->halves; half++)
            draw_half(map, sheet, half,
                      layout->names + across * map_sheet_width(layout) +
                          (int)half * (layout->half_width + MAP_GAP),
                      y);
    }
}

static const char *meaning_of(const Metric *metric, double percent)
{
    Verdict verdict = verdict_on_change(metric, percent);
    if (verdict == VERDICT_CHANGED)
        return percent < 0 ? "lower" : "higher";
    return verdict == VERDICT_IMPROVEMENT ? "better" : "worse";
}

static void draw_scale(const Map *map)
{
    static const double percents[] = {-50, -20, -10, -5, -2, 0, 2, 5, 10, 20, 50, 100};
    const char *left = meaning_of(map->layout->metric, -1);
    write_text(map, left, MAP_MARGIN, 0, "left");
    int x = MAP_MARGIN + charts_pixels(left) + NAME_GAP;
    for (size_t i = 0; i < G_N_ELEMENTS(percents); i++) {
        double percent = percents[i], depth = size_of(percent) / size_of(map->full);
        if (percent != 0 && (depth < 0.2 || depth > 1.3))
            continue;
        draw_cell(map, (MapCell){percent, percent ? text_intern("%+g%%", percent) : "0"}, x, 0,
                  SWATCH);
        x += SWATCH;
    }
    write_text(map, meaning_of(map->layout->metric, 1), x + NAME_GAP, 0, "left");
}

static char **key_lines(const Pivot *pivot, int width)
{
    g_autofree char *cells = summaries_explain_cells(pivot),
                    *down = text_list(pivot->keys[PIVOT_ROWS], "and", G_MAXINT);
    g_autoptr(GString) key = g_string_new(NULL);
    text_append_wrapped(key, text_intern("Rows: %s. %s", *down ? down : "all", cells),
                        (width - 2 * MAP_MARGIN) / KEY_LETTER, "", "");
    return g_strsplit(g_strchomp(key->str), "\n", -1);
}

static void draw(GPtrArray *charts, const Panel *panel, Map *map, const char *title)
{
    const MapLayout *layout = map->layout;
    int across = (int)layout->sheets_across,
        sheets = (int)(map->end[PIVOT_SHEETS] - map->first[PIVOT_SHEETS]);
    int width = MAX(CHART_WIDTH, layout->names + MIN(across, sheets) * map_sheet_width(layout));
    g_auto(GStrv) lines = key_lines(layout->pivot, width);
    int top = MAP_ROW + (int)g_strv_length(lines) * KEY_LINE + MAP_GAP,
        sheet_height = map_sheet_height(layout, map->end[PIVOT_ROWS] - map->first[PIVOT_ROWS]);
    int height = top + (sheets + across - 1) / across * sheet_height;

    Chart *chart = map->chart =
        charts_start_wide(charts, "heatmap", panel, width, height + TITLE, title);
    chart->concern = charts_concern(panel->comparisons);
    chart_line(chart, "unset border; unset tics; unset key");
    chart_line(chart, "set lmargin at screen 0; set rmargin at screen 1; set bmargin at screen 0");
    chart_line(chart, "set tmargin at screen %.4f", (double)height / chart->height);
    draw_scale(map);
    for (int i = 0; lines[i]; i++)
        write_text(map, lines[i], MAP_MARGIN, MAP_ROW + 3 + i * KEY_LINE, "left");
    draw_sheets(map, top, sheet_height);
    chart_line(chart, "plot [0:%d][%d:0] -1", width, height);
}

static void add_heatmap(GPtrArray *charts, const Study *study, const Panel *panel)
{
    g_autoptr(MapLayout) layout = map_layout_new(study, panel);
    Map map = {.layout = layout, .full = choose_full_percent(layout)};
    guint parts[PIVOT_AXES], pictures = 1;
    for (int axis = 0; axis < PIVOT_AXES; axis++) {
        parts[axis] = (layout->pivot->places[axis]->len - 1) / layout->room[axis] + 1;
        pictures *= parts[axis];
    }
    for (guint picture = 0; picture < pictures; picture++) {
        for (guint axis = 0, rest = picture; axis < PIVOT_AXES; rest /= parts[axis++]) {
            map.first[axis] = rest % parts[axis] * layout->room[axis];
            map.end[axis] =
                MIN(map.first[axis] + layout->room[axis], layout->pivot->places[axis]->len);
        }
        draw(charts, panel, &map,
             text_intern("%s of %s against %s (%s)%s%s", display_panel_name(study, panel),
                         study->sides->len > 2
                             ? "each variant"
                             : charts_side_in_title(study, study->sides->pdata[1]),
                         charts_side_in_title(study, study_baseline(study)),
                         display_direction(panel->metric),
                         pictures > 1 ? text_intern(", part %u of %u", picture + 1, pictures) : "",
                         charts_fixed_labels(study, NULL, panel->shared, NULL)));
    }
}

void charts_add_heatmaps(GPtrArray *charts, const Study *study)
{
    ARRAY_FOREACH(const Panel, panel, study->panels)
        if (panel->comparisons->len > 1)
            add_heatmap(charts, study, panel);
}
