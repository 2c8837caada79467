#include "reports/charts.h"

#include "base/text.h"

enum { LONGEST_TIC = 44 };

const char *charts_unused_name(const GPtrArray *charts, const char *kind, const Panel *panel)
{
    g_autofree char *base = text_slug(
        panel ? text_intern("%s-%.18s-%.16s", kind, panel->metric->name, panel->node) : kind);
    const char *name = g_intern_string(base);
    for (int n = 2;; n++) {
        gboolean taken = FALSE;
        ARRAY_FOREACH(const Chart, chart, charts)
            taken |= g_ascii_strcasecmp(chart->name, name) == 0;
        if (!taken)
            return name;
        name = text_intern("%s-%d", base, n);
    }
}

guint charts_side_index(const Study *study, const char *side)
{
    guint index = 0;
    g_ptr_array_find(study->declared_sides, side, &index);
    return index;
}

const char *charts_tic(const char *text)
{
    /* Cases often differ at either end, so the middle goes. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    glong length = g_utf8_strlen(valid, -1);
    if (length <= LONGEST_TIC)
        return gnuplot_quote(valid, TRUE);
    g_autofree char *start = g_utf8_substring(valid, 0, LONGEST_TIC / 2 - 1);
    g_autofree char *end = g_utf8_substring(valid, length - LONGEST_TIC / 2 + 2, length);
    return gnuplot_quote(text_intern("%s...%s", start, end), TRUE);
}

const char *charts_key(const char *side)
{
    return text_intern("title %s", gnuplot_quote(text_excerpt(side), FALSE));
}

const char *charts_axis_title(const Metric *metric, DisplayUnit unit)
{
    return gnuplot_quote(text_intern("%s%s%s (%s)", text_excerpt(metric_title(metric)),
                                     *unit.unit ? ", in " : "", unit.unit,
                                     display_direction(metric)),
                         FALSE);
}

void charts_label_rows(Chart *chart, const GPtrArray *labels)
{
    chart_line(chart, "set yrange [%u.5:-0.5]", labels->len - 1);
    chart_line(chart, "set ytics scale 0 ( \\");
    ARRAY_FOREACH(const char, label, labels)
        chart_line(chart, "    %s %u%s", charts_tic(label), label_index,
                   label_index + 1 < labels->len ? ", \\" : ")");
    chart_line(chart,
               "set for [row = 1:%u:2] object rectangle from graph 0, first row - 0.5 to graph 1, "
               "first row + 0.5 behind fc rgb \"#f3f3f3\" fs solid noborder",
               labels->len - 1);
    chart_line(chart, "set grid xtics lt 1 lc rgb \"#dddddd\"");
}

void charts_add_suitable(GPtrArray *charts, const Study *study)
{
    charts_add_runs(charts, study);
}
