#include "reports/charts/trend.h"

#include "base/text.h"
#include "reports/charts/drawing.h"
#include "reports/sections/releases.h"
#include "reports/sections/steps.h"
#include "reports/sections/trends.h"

#include <math.h>

enum { HEIGHT = 420, MOST_CHARTS = 12, LONGEST_REVISION = 20, AXIS_CHARACTERS = 90 };

static const char *revision_tic(const Trend *trend, guint index)
{
    return charts_shorten(trend_point(trend, index)->variant->revision->name, LONGEST_REVISION);
}

static void set_axes(Chart *chart, const Trend *trend, DisplayUnit unit, gboolean is_of_releases)
{
    guint first = trend->first_shown, count = trend->points->len - first;
    double least = INFINITY, most = -INFINITY;
    int widest = 1;
    for (guint i = first; i < trend->points->len; i++) {
        const TrendPoint *point = trend_point(trend, i);
        least = fmin(least, is_of_releases ? point->least : fmin(point->median, point->level));
        most = fmax(most, is_of_releases ? point->most : fmax(point->median, point->level));
        widest = MAX(widest, text_width(revision_tic(trend, i)));
    }
    /* The steps' sizes are written above the points. */
    charts_title_y(chart, charts_set_axis(chart, 'y', trend->subject.metric, unit, least,
                                          most + (most - least) / 6));
    charts_set_grid(chart, "ytics");
    double room = fmax(0.5, count / 40.0);
    chart_line(chart, "set xrange [%g:%g]", first - room, trend->points->len - 1 + room);
    chart_line(chart, "set xlabel \"%s\"", is_of_releases ? "release" : "revision");
    guint stride = 1 + count * (widest + (is_of_releases ? 1 : 4)) / AXIS_CHARACTERS;
    g_autoptr(GString) tics = g_string_new(NULL);
    for (guint i = first + (stride - 1) / 2; i < trend->points->len - (stride - 1) / 2; i += stride)
        g_string_append_printf(tics, "%s%s %u", tics->len ? ", " : "",
                               charts_tic(chart, revision_tic(trend, i)), i);
    chart_line(chart, "set xtics (%s)", tics->str);
}

static void mark_steps(Chart *chart, const Trend *trend)
{
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
        const ChangePoint *step = trend_step(trend, i);
        double x = MAX(step->at, trend->first_shown) - 0.5;
        chart_line(chart,
                   "set arrow from %g, graph 0 to %g, graph 1 nohead dt 2 lc rgb \"#666666\"", x,
                   x);
        gboolean is_near_the_end =
            5 * (trend->points->len - step->at) < trend->points->len - trend->first_shown;
        const char *name = steps_name(trend, step);
        gboolean is_named = !text_equal(name, verdict_name(step->verdict));
        g_autofree char *text =
            g_strdup_printf("%s%s%s%s", change_is_drift(step) ? "drift " : "",
                            display_change_in(trend->subject.metric, step->size.change).text,
                            is_named ? ", " : "", is_named ? name : "");
        chart_line(chart, "set label %s at %g, graph %g %s front",
                   gnuplot_quote(chart, text, FALSE), x, 0.97 - 0.055 * (i % 3),
                   is_near_the_end ? "right offset -0.5, 0" : "left offset 0.5, 0");
    }
}

static void plot_releases(Chart *chart, const Trend *trend, DisplayUnit unit, const char *key)
{
    gboolean has_repeats = FALSE;
    chart_line(chart, "$points << END");
    for (guint i = trend->first_shown; i < trend->points->len; i++) {
        const TrendPoint *point = trend_point(trend, i);
        CHART_ROW(chart, i, point->median / unit.divisor, point->least / unit.divisor,
                  point->most / unit.divisor);
        has_repeats |= point->runs > 1;
    }
    chart_line(chart, "END");
    chart_line(chart, "plot \\");
    if (has_repeats)
        chart_line(chart, "    $points using 1:2:3:4 with yerrorbars lc rgb \"black\" ps 0 title "
                          "\"range of the runs\", \\");
    chart_line(chart, "    $points using 1:2 with linespoints %s lw 2 title \"%s\"",
               gnuplot_side_style(chart, 0), key);
}

static void plot_nights(Chart *chart, const Trend *trend, DisplayUnit unit)
{
    chart_line(chart, "$points << END");
    for (guint i = trend->first_shown; i < trend->points->len; i++)
        CHART_ROW(chart, i, trend_point(trend, i)->median / unit.divisor,
                  trend_point(trend, i)->level / unit.divisor);
    chart_line(chart, "END");
    chart_line(chart,
               "plot $points using 1:2 with points %s ps 0.6 title \"median of a revision\", \\",
               gnuplot_side_style(chart, 0));
    if (trend_is_alarm(trend))
        chart_line(chart,
                   "    $points every ::%u using 1:2 with points %s pt 6 ps 2 lw 2 title \"newest: "
                   "%s\", \\",
                   trend->points->len - 1 - trend->first_shown, gnuplot_side_colour(chart, 1),
                   verdict_name(trend->newest.verdict));
    chart_line(chart, "    $points using ($1 - 0.5):3:(1):(0) with vectors nohead lw 2 lc rgb "
                      "\"black\" title \"level\"");
}

static Chart *start(GPtrArray *charts, const History *history, const Trend *trend, const char *kind,
                    const char *title)
{
    Panel panel = {.metric = trend->subject.metric, .node = trend->subject.node};
    Chart *chart =
        charts_start(charts, kind, &panel, HEIGHT, "%s: %s", history_experiment(history), title);
    set_axes(chart, trend, trends_unit(trend), history->is_of_releases);
    mark_steps(chart, trend);
    return chart;
}

static void trend_add_chart(GPtrArray *charts, const History *history, const Trend *trend)
{
    g_autofree char *title = history_trend_name(history, trend);
    Chart *chart = start(charts, history, trend, "trend", title);
    if (history->is_of_releases)
        plot_releases(chart, trend, trends_unit(trend), "median");
    else
        plot_nights(chart, trend, trends_unit(trend));
}

static void add_suite_charts(GPtrArray *charts, const History *history)
{
    g_autoptr(GPtrArray) suites = suites_new(history);
    ARRAY_FOREACH(const Suite, suite, suites) {
        const Trend *sum = suite->total ? suite->total : suite->mean;
        g_autofree char *title = releases_suite_name(history, suite);
        if (suite_index < MOST_CHARTS)
            plot_releases(start(charts, history, sum, "suite", title), sum, trends_unit(sum),
                          suite->total ? "total" : "geometric mean");
    }
}

static double concern(const Trend *trend)
{
    double worst = 0;
    for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
        const ChangePoint *step = trend_step(trend, i);
        double weight = step->verdict == VERDICT_REGRESSION ? 1 : 0.1;
        if (step->note)
            weight = 0.01;
        worst = fmax(worst, weight * fmin(fabs(step->size.change), 100));
    }
    return worst + (trend_is_alarm(trend) ? 100 : 0);
}

static int compare_concerns(gconstpointer a, gconstpointer b)
{
    return (concern(a) < concern(b)) - (concern(a) > concern(b));
}

void trends_add_charts(GPtrArray *charts, const History *history)
{
    if (history->is_of_releases)
        add_suite_charts(charts, history);
    g_autoptr(GPtrArray) trends = g_ptr_array_new();
    ARRAY_FOREACH(Trend, trend, history->trends)
        if (trend->points->len - trend->first_shown > 1)
            g_ptr_array_add(trends, trend);
    array_sort(trends, compare_concerns);
    ARRAY_FOREACH(const Trend, trend, trends)
        if (trend_index < MOST_CHARTS)
            trend_add_chart(charts, history, trend);
}
