#include "reports/charts/sides.h"

#include "reports/sections/wording.h"

enum { LINE_PIXELS = 19, FRAME_PIXELS = 130, KEY_SAMPLE_PIXELS = 70, SHAPES_ON_A_LINE = 7 };
enum { LONGEST_NAME = 28, LEADER_LETTERS = 7 };

const char *charts_side_name(const Study *study, const char *side)
{
    return array_length(study->options.by) > 1 ? side : display_side(study, side);
}

const char *charts_side_in_title(const Study *study, const char *side)
{
    return array_length(study->options.by) > 1 ? side : wording_side(study, side);
}

gboolean charts_are_crowded(guint count)
{
    return count > SAFE_COLOURS;
}

int charts_key_height(const Study *study, const GPtrArray *sides)
{
    int widest = 0;
    ARRAY_FOREACH(const char, side, sides)
        widest = MAX(widest, charts_pixels(text_excerpt(charts_side_name(study, side)).text));
    int across = MAX((CHART_WIDTH - FRAME_PIXELS) / (widest + KEY_SAMPLE_PIXELS), 1);
    return ((int)sides->len - 1) / across * LINE_PIXELS;
}

const char *charts_side_line(Chart *chart, const Study *study, const char *side, guint count)
{
    guint index = charts_side_index(study, side);
    /* The line's type is the letter that draws it in text. */
    if (!charts_are_crowded(count))
        return chart_format(chart, "with lines lt %u %s", index + 1,
                            gnuplot_side_colour(chart, index));
    return chart_format(chart, "with linespoints lt %u %s pn %u", index + 1,
                        gnuplot_side_style(chart, index), SHAPES_ON_A_LINE + index % 3);
}

int charts_height_for_names(int usual, guint count)
{
    return MAX(usual, FRAME_PIXELS + (int)count * LINE_PIXELS);
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    double first = ((const LineEnd *)a)->y, second = ((const LineEnd *)b)->y;
    return (first > second) - (first < second);
}

void charts_name_lines(Chart *chart, const Study *study, GArray *ends)
{
    if (!charts_are_crowded(ends->len))
        return;
    g_array_sort(ends, compare_heights);
    int widest = 0;
    chart_line(chart, "if (!exists(\"text\")) {");
    for (guint i = 0; i < ends->len; i++) {
        const LineEnd *end = &g_array_index(ends, LineEnd, i);
        const char *name =
            charts_shorten_among(charts_side_name(study, end->side), study->sides, LONGEST_NAME);
        guint index = charts_side_index(study, end->side);
        double place = (i + 0.5) / ends->len;
        widest = MAX(widest, text_width(name));
        chart_line(chart, "    set arrow from first %.7g, %.7g to graph 1.05, %.4f nohead dt 3 %s",
                   end->x, end->y, place, gnuplot_side_colour(chart, index));
        chart_line(chart, "    set label %s at graph 1.05, %.4f left point %s offset 1, 0",
                   gnuplot_quote(chart, name, FALSE), place, gnuplot_side_style(chart, index));
    }
    chart_line(chart, "    unset key; set rmargin %d", widest + LEADER_LETTERS);
    chart_line(chart, "}");
}
