/* Every run as a dot, a row for each case, with a bar at each variant's median. */
#include "reports/charts/charts.h"

#include "reports/charts/cases.h"
#include "reports/charts/sides.h"
#include "reports/charts/titles.h"

#include <math.h>

enum { PIXELS_A_SIDE = 16, FRAME_PIXELS = 150, LONGEST_NAME = 28, MOST_STRIPS = 180 };

typedef struct {
    const Side *side;
    guint row;
} Strip;

static void add_strips(Chart *chart, const GArray *strips, const char *side, double offset,
                       guint index, DisplayUnit unit)
{
    for (int medians = 0; medians < 2; medians++) {
        chart_line(chart, "$%s%u << END", medians ? "medians" : "runs", index);
        for (guint s = 0; s < strips->len; s++) {
            const Strip *strip = &g_array_index(strips, Strip, s);
            if (strip->side->name != side)
                continue;
            if (medians)
                CHART_ROW(chart, strip->side->median / unit.divisor, strip->row + offset);
            for (guint i = 0; !medians && i < side_count(strip->side); i++)
                CHART_ROW(chart, strip->side->sorted[i] / unit.divisor, strip->row + offset);
        }
        chart_line(chart, "END");
    }
}

static void set_axis(Chart *chart, const GArray *strips, const Metric *metric, DisplayUnit unit)
{
    double least = INFINITY, most = -INFINITY;
    for (guint s = 0; s < strips->len; s++) {
        const Side *side = g_array_index(strips, Strip, s).side;
        least = fmin(least, side->sorted[0]);
        most = fmax(most, side->sorted[side_count(side) - 1]);
    }
    chart_line(chart, "set xlabel %s", charts_set_axis(chart, 'x', metric, unit, least, most));
}

static double offset_in_row(guint index, const GPtrArray *sides)
{
    return (index + 1.0) / (sides->len + 1) - 0.5;
}

/* Among many sides, a key would be of little use. */
static void name_strips(Chart *chart, const Study *study, const GArray *strips, GPtrArray *sides,
                        guint rows)
{
    int widest = 0;
    chart_line(chart, "set y2range [%u.5:-0.5]", rows - 1);
    chart_line(chart, "set y2tics scale 0 ( \\");
    for (guint s = 0; s < strips->len; s++) {
        const Strip *strip = &g_array_index(strips, Strip, s);
        const char *name =
            charts_shorten_among(charts_side_name(study, strip->side->name), sides, LONGEST_NAME);
        widest = MAX(widest, text_width(name));
        chart_line(chart, "    %s %.4f%s", gnuplot_quote(chart, name, TRUE),
                   strip->row + offset_in_row(array_add_once(sides, strip->side->name), sides),
                   s + 1 < strips->len ? ", \\" : ")");
    }
    chart_line(chart, "set rmargin %d", widest + 4);
    charts_set_grid(chart, "xtics y2tics");
}

static void draw(GPtrArray *charts, const Study *study, const Panel *panel, const GArray *strips,
                 const GPtrArray *labels)
{
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    for (guint s = 0; s < strips->len; s++)
        array_add_once(sides, g_array_index(strips, Strip, s).side->name);
    gboolean row_a_side = labels->len == 0;
    guint rows = row_a_side ? sides->len : labels->len;
    int row_pixels = PIXELS_A_SIDE * ((int)sides->len + 1);
    if (row_a_side)
        row_pixels = PIXELS_A_SIDE * (charts_are_crowded(sides->len) ? 2 : 3);
    gboolean names_strips = !row_a_side && charts_are_crowded(sides->len);

    DisplayUnit unit = display_unit_of_panel(panel);
    Chart *chart = charts_start(
        charts, "runs", panel, FRAME_PIXELS + MIN((int)rows * row_pixels, 8000),
        "%s%s: every run%s, with a bar at the median%s", display_panel_name(study, panel),
        charts_invalid_suffix(panel->comparisons),
        strips->len < panel->comparisons->len + labels->len ? " of some of the cases" : "",
        charts_fixed_labels(study, NULL, panel->shared, NULL));
    chart->topic = panel;
    chart->concern = charts_concern(panel->comparisons);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const char, side, sides)
        g_ptr_array_add(names, (gpointer)charts_side_name(study, side));
    charts_label_rows(chart, row_a_side ? names : labels);
    set_axis(chart, strips, panel->metric, unit);

    double step = row_a_side ? 1 : 1.0 / (sides->len + 1), half_bar = row_a_side ? 0.3 : step / 2;
    ARRAY_FOREACH(const char, side, sides)
        add_strips(chart, strips, side, row_a_side ? side_index : offset_in_row(side_index, sides),
                   side_index, unit);
    if (names_strips)
        name_strips(chart, study, strips, sides, rows);
    chart_line(chart, "plot \\");
    ARRAY_FOREACH(const char, side, sides) {
        guint index = charts_side_index(study, side);
        chart_line(
            chart,
            "    $medians%u using 1:($2 - %.3f):(0):(%.3f) with vectors nohead lw 2 %s notitle, \\",
            side_index, half_bar, 2 * half_bar, gnuplot_side_colour(chart, index));
        chart_line(chart, "    $runs%u with points %s ps 0.9 %s%s", side_index,
                   gnuplot_side_style(chart, index),
                   row_a_side || names_strips ? "notitle"
                                              : charts_key(chart, charts_side_name(study, side)),
                   side_index + 1 < sides->len ? ", \\" : "");
    }
}

void charts_add_runs(GPtrArray *charts, const Study *study)
{
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        g_autoptr(GArray) strips = g_array_new(FALSE, FALSE, sizeof(Strip));
        g_autoptr(GPtrArray) labels = g_ptr_array_new();
        ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
            const Comparison *previous = array_at(panel->comparisons, comparison_index - 1);
            const Comparison *next = array_at(panel->comparisons, comparison_index + 1);
            if (!previous || previous->baseline != comparison->baseline) {
                g_array_append_vals(strips,
                                    &(Strip){.side = comparison->baseline, .row = labels->len}, 1);
                g_ptr_array_add(labels, (gpointer)labels_text(labels_except(
                                            comparison->subject.labels, panel->shared)));
            }
            if (comparison->candidate != comparison->baseline)
                g_array_append_vals(
                    strips, &(Strip){.side = comparison->candidate, .row = labels->len - 1}, 1);

            /* Too many cases for one picture go on to another. */
            gboolean has_room = labels->len < CHART_MOST_ROWS && strips->len < MOST_STRIPS;
            if (next && (next->baseline == comparison->baseline || has_room))
                continue;
            if (labels->len == 1 && !*(const char *)labels->pdata[0])
                g_ptr_array_set_size(labels, 0);
            draw(charts, study, panel, strips, labels);
            g_array_set_size(strips, 0);
            g_ptr_array_set_size(labels, 0);
        }
    }
}
