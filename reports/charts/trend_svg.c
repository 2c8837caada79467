#include "reports/charts/trend_svg.h"

#include "reports/charts/axis.h"
#include "reports/charts/drawing.h"
#include "reports/document/html_text.h"
#include "reports/sections/steps.h"
#include "reports/sections/trends.h"

#include <math.h>
#include <string.h>

/* In pixels. The steps' sizes stand above the plot, and the revisions below it. */
enum { TOP = 22, BOTTOM = 262, HEIGHT = 284, TIC = 4, LETTER = 8 };

/* The paths have whole coordinates, in a box that is stretched over the chart. */
enum { BOX_WIDTH = 4000, UNITS_A_PIXEL = 2 };

/* The letters that fit along the plot at the least width for which a set of labels is shown. */
enum { NARROW_LETTERS = 32, WIDE_LETTERS = 88, LONGEST_LABEL = 16 };

typedef struct {
    GString *out;
    const Trend *trend;
    double divisor;
    AxisRange range;
    PointLabel label_of;
    gconstpointer data;
} Drawing;

static const char *const tone_classes[] = {
    [TONE_PLAIN] = "", [TONE_BAD] = "bad", [TONE_DOUBTFUL] = "doubtful", [TONE_GOOD] = "good"};

/* From 0 to 1. Each point has the middle of an equal share. */
static double x_of(const Drawing *drawing, double index)
{
    return (index + 0.5) / drawing->trend->points->len;
}

static double y_of(const Drawing *drawing, double value)
{
    return BOTTOM - axis_share(drawing->range, value / drawing->divisor) * (BOTTOM - TOP);
}

static void add_place(const Drawing *drawing, char command, double x, double y)
{
    g_string_append_c(drawing->out, command);
    g_string_append(drawing->out, number_fixed(x * BOX_WIDTH, 0).text);
    g_string_append_c(drawing->out, ' ');
    g_string_append(drawing->out, number_fixed(y * UNITS_A_PIXEL, 0).text);
}

static void start_path(const Drawing *drawing, const char *class)
{
    g_string_append_printf(drawing->out, "<path class=\"%s\" d=\"", class);
}

static void end_path(const Drawing *drawing)
{
    g_string_append(drawing->out, "\"/>\n");
}

static AxisRange range_of(const Trend *trend, double divisor)
{
    double least = INFINITY, most = -INFINITY;
    for (guint i = 0; i < trend->points->len; i++) {
        const TrendPoint *point = trend_point(trend, i);
        least =
            fmin(least, fmin(point->median, trend->is_of_releases ? point->least : point->level));
        most = fmax(most, fmax(point->median, trend->is_of_releases ? point->most : point->level));
    }
    return axis_range(least / divisor, most / divisor);
}

static void draw_grid(const Drawing *drawing, const AxisTics *tics)
{
    start_path(drawing, "grid");
    for (guint i = 0; i < tics->count; i++) {
        double y = y_of(drawing, tics->values[i] * drawing->divisor);
        add_place(drawing, 'M', 0, y);
        add_place(drawing, 'L', 1, y);
    }
    end_path(drawing);
    start_path(drawing, "axis");
    add_place(drawing, 'M', 0, BOTTOM);
    add_place(drawing, 'L', 1, BOTTOM);
    end_path(drawing);
}

static double x_of_step(const Drawing *drawing, const ChangePoint *step)
{
    return x_of(drawing, step->at - 0.5);
}

static void draw_steps(const Drawing *drawing)
{
    start_path(drawing, "steps");
    for (guint i = 0; i < drawing->trend->steps->len; i++) {
        double x = x_of_step(drawing, trend_step(drawing->trend, i));
        add_place(drawing, 'M', x, TOP - TIC);
        add_place(drawing, 'L', x, BOTTOM);
    }
    end_path(drawing);
}

static void draw_levels(const Drawing *drawing)
{
    const Trend *trend = drawing->trend;
    start_path(drawing, "level");
    for (guint first = 0, end = 0; first < trend->points->len; first = end) {
        double level = trend_point(trend, end++)->level;
        while (end < trend->points->len && trend_point(trend, end)->level == level)
            end++;
        if (isnan(level))
            continue;
        add_place(drawing, 'M', x_of(drawing, first - 0.5), y_of(drawing, level));
        add_place(drawing, 'L', x_of(drawing, end - 0.5), y_of(drawing, level));
    }
    end_path(drawing);
}

static void draw_releases(const Drawing *drawing)
{
    const Trend *trend = drawing->trend;
    start_path(drawing, "ranges");
    for (guint i = 0; i < trend->points->len; i++) {
        add_place(drawing, 'M', x_of(drawing, i), y_of(drawing, trend_point(trend, i)->least));
        add_place(drawing, 'L', x_of(drawing, i), y_of(drawing, trend_point(trend, i)->most));
    }
    end_path(drawing);
    start_path(drawing, "course");
    for (guint i = 0; i < trend->points->len; i++)
        add_place(drawing, i ? 'L' : 'M', x_of(drawing, i),
                  y_of(drawing, trend_point(trend, i)->median));
    end_path(drawing);
}

/* A circle would be stretched with the box, but the round ends of a very short stroke are not. */
static void draw_points(const Drawing *drawing)
{
    start_path(drawing, "points");
    for (guint i = 0; i < drawing->trend->points->len; i++) {
        add_place(drawing, 'M', x_of(drawing, i),
                  y_of(drawing, trend_point(drawing->trend, i)->median));
        g_string_append(drawing->out, "h1");
    }
    end_path(drawing);
}

static void ring_alarm(const Drawing *drawing)
{
    const Trend *trend = drawing->trend;
    guint last = trend->points->len - 1;
    g_string_append_printf(drawing->out, "<circle class=\"%s\" cx=\"%s%%\" cy=\"%s\" r=\"7\"/>\n",
                           tone_classes[display_tone(trend->newest.verdict)],
                           number_fixed(100 * x_of(drawing, last), 2).text,
                           number_fixed(y_of(drawing, trend_point(trend, last)->median), 1).text);
}

/* A line of labels, of which each is written only where there is still room for it. */
typedef struct {
    int y, letters;
    char taken[WIDE_LETTERS];
} LabelRow;

static gboolean place_label(const Drawing *drawing, LabelRow *row, double x, const char *text,
                            Tone tone)
{
    int width = MIN(text_width(text), row->letters);
    int centred = (int)lround(x * row->letters - width / 2.0);
    const char *anchor = "middle";
    int start = centred;
    if (centred < 0 || centred + width > row->letters) {
        anchor = centred < 0 ? "start" : "end";
        start = CLAMP((int)lround(x * row->letters) - (centred < 0 ? 0 : width), 0,
                      row->letters - width);
    }
    int from = MAX(start - 1, 0), end = MIN(start + width + 1, row->letters);
    if (memchr(row->taken + from, TRUE, end - from))
        return FALSE;
    memset(row->taken + start, TRUE, width);
    g_string_append_printf(drawing->out, "<text x=\"%s%%\" y=\"%d\" text-anchor=\"%s\"",
                           number_fixed(100 * x, 2).text, row->y, anchor);
    if (tone != TONE_PLAIN)
        g_string_append_printf(drawing->out, " class=\"%s\"", tone_classes[tone]);
    html_append_text(g_string_append_c(drawing->out, '>'), text);
    g_string_append(drawing->out, "</text>");
    return TRUE;
}

/* From the newest back, so that the newest is always named. */
static void label_points(const Drawing *drawing, int letters)
{
    const Trend *trend = drawing->trend;
    LabelRow row = {.y = HEIGHT - TIC, .letters = letters};
    for (guint i = trend->points->len; i-- > 0;) {
        double x = x_of(drawing, i);
        if (row.taken[(int)(x * letters)])
            continue;
        const char *label =
            drawing->label_of(trend_point(trend, i)->variant->revision, drawing->data);
        if (text_width(label) > LONGEST_LABEL)
            label = charts_shorten(label, LONGEST_LABEL);
        NumberText percent = number_fixed(100 * x, 2);
        if (place_label(drawing, &row, x, label, TONE_PLAIN))
            g_string_append_printf(drawing->out,
                                   "<line x1=\"%s%%\" x2=\"%s%%\" y1=\"%d\" y2=\"%d\"/>",
                                   percent.text, percent.text, BOTTOM, BOTTOM + TIC);
    }
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    double x = fabs(((const ChangePoint *)a)->size.change),
           y = fabs(((const ChangePoint *)b)->size.change);
    return (x < y) - (x > y);
}

static void label_steps(const Drawing *drawing, int letters)
{
    const Trend *trend = drawing->trend;
    LabelRow row = {.y = TOP - 2 * TIC, .letters = letters};
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (guint i = 0; i < trend->steps->len; i++)
        g_ptr_array_add(steps, (gpointer)trend_step(trend, i));
    array_sort(steps, largest_first);
    ARRAY_FOREACH(const ChangePoint, step, steps) {
        g_autofree char *text =
            g_strconcat(change_is_drift(step) ? "drift " : "",
                        display_change_in(trend->subject.metric, step->size.change).text, NULL);
        place_label(drawing, &row, x_of_step(drawing, step), text, steps_tone(step));
    }
}

static void label_along(const Drawing *drawing, const char *class, int letters)
{
    g_string_append_printf(drawing->out, "<g class=\"%s\">", class);
    label_points(drawing, letters);
    label_steps(drawing, letters);
    g_string_append(drawing->out, "</g>\n");
}

static void start_chart(const Drawing *drawing, const AxisTics *tics)
{
    int widest = 0;
    for (guint i = 0; i < tics->count; i++)
        widest = MAX(widest, text_width(tics->labels[i].text));
    g_string_append_printf(
        drawing->out, "<svg style=\"--margin: %dpx; --height: %dpx\">\n<g text-anchor=\"end\">",
        widest * LETTER + TIC, HEIGHT);
    for (guint i = 0; i < tics->count; i++)
        g_string_append_printf(
            drawing->out, "<text x=\"-%d\" y=\"%s\">%s</text>", TIC,
            number_fixed(y_of(drawing, tics->values[i] * drawing->divisor) + TIC, 0).text,
            tics->labels[i].text);
    g_string_append(drawing->out, "</g>\n");
}

char *trend_svg_draw(const Trend *trend, PointLabel label_of, gconstpointer data)
{
    Drawing drawing = {.out = g_string_new(NULL),
                       .trend = trend,
                       .divisor = trends_unit(trend).divisor,
                       .label_of = label_of,
                       .data = data};
    drawing.range = range_of(trend, drawing.divisor);
    AxisTics tics = axis_tics(drawing.range);
    start_chart(&drawing, &tics);
    g_string_append_printf(drawing.out,
                           "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">\n", BOX_WIDTH,
                           HEIGHT * UNITS_A_PIXEL);
    draw_grid(&drawing, &tics);
    draw_steps(&drawing);
    if (trend->is_of_releases)
        draw_releases(&drawing);
    else
        draw_levels(&drawing);
    draw_points(&drawing);
    g_string_append(drawing.out, "</svg>\n");
    if (trend_is_alarm(trend))
        ring_alarm(&drawing);
    label_along(&drawing, "narrow", NARROW_LETTERS);
    label_along(&drawing, "wide", WIDE_LETTERS);
    return g_string_free(g_string_append(drawing.out, "</svg>"), FALSE);
}
