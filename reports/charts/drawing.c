#include "reports/charts/drawing.h"

#include "base/quantity.h"
#include "base/text.h"
#include "reports/charts/axis.h"

#include <math.h>
#include <string.h>

enum { LONGEST_TIC = 44, CONTEXT_BYTES = 6 };

static gboolean is_taken(const GPtrArray *charts, const char *name)
{
    ARRAY_FOREACH(const Chart, chart, charts)
        if (g_ascii_strcasecmp(chart->name, name) == 0)
            return TRUE;
    return FALSE;
}

Chart *charts_start_wide(GPtrArray *charts, const char *kind, const Panel *panel, int width,
                         int height, const char *title)
{
    g_autoptr(GString) name = g_string_new(kind);
    if (panel)
        g_string_append_printf(name, "-%.18s-%.16s", panel->metric->name, panel->node);
    g_autofree char *base = text_slug(name->str);
    g_string_assign(name, base);
    for (int n = 2; is_taken(charts, name->str); n++)
        g_string_printf(name, "%s-%d", base, n);
    Chart *chart = chart_new(name->str, title, width, height);
    chart->subject = panel ? chart_format(chart, "%s %s", panel->metric->name, panel->node) : NULL;
    g_ptr_array_add(charts, chart);
    return chart;
}

Chart *charts_start(GPtrArray *charts, const char *kind, const Panel *panel, int height,
                    const char *format, ...)
{
    g_autofree char *title = TEXT_FORMAT_ARGUMENTS(format);
    return charts_start_wide(charts, kind, panel, CHART_WIDTH, height, title);
}

guint charts_side_index(const Study *study, const char *side)
{
    guint index = 0;
    g_ptr_array_find(study->declared_sides, side, &index);
    return index;
}

const char *charts_shorten(const char *text, int width)
{
    g_autoptr(GString) printable = g_string_new(NULL);
    g_autofree char *flat = g_strdelimit(g_strdup(text), "\n\t", ' ');
    text_append_printable(printable, flat);
    const char *whole = printable->str;
    if (text_width(whole) <= width)
        return text_intern_string(whole);
    /* Cases often differ at either end, so the middle goes. */
    glong length = g_utf8_strlen(whole, -1);
    for (glong kept = MIN(width - 3, length); kept > 0; kept--) {
        g_autofree char *start = g_utf8_substring(whole, 0, (kept + 1) / 2);
        g_autofree char *end = g_utf8_substring(whole, length - kept / 2, length);
        if (text_width(start) + 3 + text_width(end) <= width)
            return text_intern("%s...%s", start, end);
    }
    return "...";
}

const char *charts_shorten_among(const char *text, const GPtrArray *all, int width)
{
    const char *usual = charts_shorten(text, width);
    size_t shared = G_MAXSIZE;
    ARRAY_FOREACH(const char, other, text_width(text) > width ? all : NULL)
        if (!text_equal(other, text) && charts_shorten(other, width) == usual) {
            size_t length = 0;
            while (text[length] == other[length])
                length++;
            shared = MIN(shared, length);
        }
    if (shared == G_MAXSIZE)
        return usual;
    const char *from = g_utf8_find_prev_char(text, text + shared - MIN(shared, CONTEXT_BYTES) + 1);
    return charts_shorten(text_intern("...%s", from ? from : text), width);
}

int charts_pixels(const char *text)
{
    double pixels = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        if ((guchar)*text > 127 || strchr("mwMW%@", *text))
            pixels += 14;
        else if (g_ascii_isupper(*text) || strchr("+=<>#^&~", *text))
            pixels += 11.2;
        else
            pixels += strchr(" .,:;!'|-/()fijlrt", *text) ? 5.5 : 8.6;
    }
    return (int)ceil(pixels);
}

const char *charts_tic_among(Chart *chart, const char *text, const GPtrArray *all)
{
    return gnuplot_quote(chart, charts_shorten_among(text, all, LONGEST_TIC), TRUE);
}

const char *charts_tic(Chart *chart, const char *text)
{
    return gnuplot_quote(chart, charts_shorten(text, LONGEST_TIC), TRUE);
}

const char *charts_key(Chart *chart, const char *side)
{
    return chart_format(chart, "title %s", gnuplot_quote(chart, text_excerpt(side).text, FALSE));
}

/* Quoted: "latency, in ms (lower is better)". */
static const char *axis_title(Chart *chart, const Metric *metric, DisplayUnit unit)
{
    return gnuplot_quote(chart,
                         chart_format(chart, "%s%s%s (%s)", text_excerpt(metric_title(metric)).text,
                                      *unit.unit ? ", in " : "", unit.unit,
                                      display_direction(metric)),
                         FALSE);
}

void charts_label_rows(Chart *chart, const GPtrArray *labels)
{
    chart_line(chart, "set yrange [%u.5:-0.5]", labels->len - 1);
    chart_line(chart, "set ytics scale 0 ( \\");
    ARRAY_FOREACH(const char, label, labels)
        chart_line(chart, "    %s %u%s", charts_tic_among(chart, label, labels), label_index,
                   label_index + 1 < labels->len ? ", \\" : ")");
    chart_line(chart,
               "if (!exists(\"text\")) set for [row = 1:%u:2] object rectangle from graph 0, first "
               "row - 0.5 to graph 1, "
               "first row + 0.5 behind fc rgb \"#f3f3f3\" fs solid noborder",
               labels->len - 1);
    charts_set_grid(chart, "xtics");
}

void charts_title_y(Chart *chart, const char *quoted)
{
    chart_line(chart, "y_title = %s", quoted);
    chart_line(chart, "if (exists(\"text\")) { set label 1 y_title at graph 0.03, 1 front } else { "
                      "set ylabel y_title }");
}

void charts_set_grid(Chart *chart, const char *tics)
{
    chart_line(chart, "if (!exists(\"text\")) set grid %s lt 1 lc rgb \"#dddddd\"", tics);
}

/* Tics that each have a unit of their own: "100 ms", "1 s", "10 min". The ends are in ms. */
static void set_duration_tics(Chart *chart, char axis, double divisor, double least, double most)
{
    static const int counts[] = {1, 3, 10, 30, 100, 300};
    g_autoptr(GString) tics = g_string_new(NULL);
    size_t stride = most / least > AXIS_WIDEST_FINE_RANGE ? 2 : 1;
    for (const char *const *unit = WORDS("ns", "us", "ms", "s", "min", "h"); *unit; unit++)
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i += stride) {
            double ms = counts[i] * quantity_time_unit(*unit);
            if (ms >= least && ms <= most && (!unit[1] || ms < quantity_time_unit(unit[1])))
                g_string_append_printf(tics, "%s\"%d %s\" %g", tics->len ? ", " : "", counts[i],
                                       *unit, ms / divisor);
        }
    chart_line(chart, "set %ctics (%s)", axis, tics->str);
}

static void set_fine_tics(Chart *chart, char axis, double least, double most)
{
    g_autoptr(GString) tics = g_string_new(NULL);
    for (int power = (int)floor(log10(least)); power <= log10(most); power++)
        g_string_append_printf(tics, "%s%e, %e", tics->len ? ", " : "", pow(10, power),
                               3 * pow(10, power));
    chart_line(chart, "set %ctics (%s)", axis, tics->str);
}

/* gnuplot has no format that says "million". */
static void set_worded_tics(Chart *chart, char axis, AxisRange range)
{
    AxisTics tics = axis_tics(range);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < tics.count; i++)
        g_string_append_printf(list, "%s\"%s\" %.15g", i ? ", " : "", tics.labels[i].text,
                               tics.values[i]);
    if (tics.count)
        chart_line(chart, "set %ctics (%s)", axis, list->str);
}

const char *charts_set_axis(Chart *chart, char axis, const Metric *metric, DisplayUnit unit,
                            double least, double most)
{
    AxisRange range = axis_range(least / unit.divisor, most / unit.divisor);
    chart_line(chart, "set format %c \"%%.10g\"", axis);
    if (range.is_logarithmic)
        chart_line(chart, "set logscale %c", axis);
    chart_line(chart, range.is_logarithmic ? "set %crange [%g:%g]" : "set %crange [%.9g:%.9g]",
               axis, range.low, range.high);
    if (range.is_logarithmic && metric_is_duration(metric) && least >= quantity_time_unit("ns") &&
        most <= 300 * quantity_time_unit("h")) {
        set_duration_tics(chart, axis, unit.divisor, range.low * unit.divisor,
                          range.high * unit.divisor);
        unit.unit = "";
    } else if (axis_has_millions(range)) {
        set_worded_tics(chart, axis, range);
    } else if (range.is_logarithmic && range.high / range.low <= AXIS_WIDEST_FINE_RANGE) {
        set_fine_tics(chart, axis, range.low, range.high);
    }
    return axis_title(chart, metric, unit);
}
