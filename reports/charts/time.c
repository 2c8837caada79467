/* A line for each run, in panels that share the time axis: a colour a side, a dash a node. */
#include "reports/charts/charts.h"

#include "base/text.h"
#include "reports/charts/cases.h"

#include <math.h>

enum {
    PANEL_PIXELS = 180,
    GAP_PIXELS = 20,
    TOP_PIXELS = 64,
    AXIS_PIXELS = 56,
    KEY_LINE_PIXELS = 20
};
enum { MOST_POINTS = 400, MOST_SECONDS = 600, DASHES = 5 };

static const char *const metric_names[] = {"tps", "latency", "replication_lag", NULL};

typedef struct {
    const Series *series;
    guint panel, side, node;
} Trace;

typedef struct {
    GArray *traces;
    GPtrArray *metrics, *sides, *nodes;
    double seconds, divisor; /* the end of the time axis, and the seconds in its unit */
} Timeline;

static const Point *point_at(const Series *series, guint index)
{
    return &g_array_index(series->points, Point, index);
}

static void collect(Timeline *timeline, const Study *study, const ChartCase *one,
                    const char *metric_name)
{
    ARRAY_FOREACH(const Run, run, one->runs)
        ARRAY_FOREACH(const Series, series, run_details(run)->series) {
            if (!text_equal(series->metric->name, metric_name) || series->points->len < 2 ||
                !charts_wants_node(study, one, series->node))
                continue;
            Trace trace = {.series = series,
                           .panel = array_add_once(timeline->metrics, series->metric),
                           .side = charts_side_index(study, study_side_of(study, run)),
                           .node = array_add_once(timeline->nodes, series->node)};
            g_array_append_val(timeline->traces, trace);
            array_add_once(timeline->sides, study_side_of(study, run));
            timeline->seconds =
                fmax(timeline->seconds, point_at(series, series->points->len - 1)->seconds);
        }
}

/* Of a long series, each stretch keeps its lowest and highest point, so that a stall still shows.
 */
static void add_points(Chart *chart, const Series *series, double x_divisor, double y_divisor)
{
    guint count = series->points->len,
          step = count <= MOST_POINTS ? 1 : 2 * count / MOST_POINTS + 1;
    for (guint start = 0; start < count; start += step) {
        const Point *low = point_at(series, start), *high = low;
        for (guint i = start; i < MIN(start + step, count); i++) {
            const Point *point = point_at(series, i);
            low = point->value < low->value ? point : low;
            high = point->value > high->value ? point : high;
        }
        const Point *ends[] = {MIN(low, high), MAX(low, high)};
        for (int i = 0; i < 1 + (low != high); i++)
            CHART_ROW(chart, ends[i]->seconds / x_divisor, ends[i]->value / y_divisor);
    }
}

static double largest_value(const Timeline *timeline, guint panel)
{
    double most = 0;
    for (guint t = 0; t < timeline->traces->len; t++) {
        const Trace *trace = &g_array_index(timeline->traces, Trace, t);
        for (guint i = 0; trace->panel == panel && i < trace->series->points->len; i++)
            most = fmax(most, point_at(trace->series, i)->value);
    }
    return most;
}

static void add_key(Chart *chart, const Study *study, const Timeline *timeline)
{
    ARRAY_FOREACH(const char, side, study->sides)
        if (g_ptr_array_find(timeline->sides, side, NULL))
            chart_line(chart, "    keyentry with lines lt %u lw 2 %s %s, \\",
                       charts_side_index(study, side) + 1,
                       gnuplot_side_colour(chart, charts_side_index(study, side)),
                       charts_key(chart, side));
    /* Text has no dashes, so a key to them would mislead there. */
    ARRAY_FOREACH(const char, node, timeline->nodes)
        if (*node)
            chart_line(chart,
                       "    keyentry with lines lw 1.5 lc rgb \"#666666\" dt %u title "
                       "(exists(\"text\") ? \"\" : %s), \\",
                       node_index % DASHES + 1,
                       gnuplot_quote(chart, text_excerpt(node).text, FALSE));
}

static void add_panel(Chart *chart, const Study *study, const Timeline *timeline, guint panel)
{
    const Metric *metric = timeline->metrics->pdata[panel];
    double most = largest_value(timeline, panel);
    DisplayUnit unit = display_unit(metric, most, FALSE);
    charts_title_y(chart, gnuplot_quote(chart,
                                        chart_format(chart, "%s%s%s", metric_title(metric),
                                                     *unit.unit ? ", in " : "", unit.unit),
                                        FALSE));
    chart_line(chart, "set yrange [0:%g]", most > 0 ? 1.08 * most / unit.divisor : 1);
    for (guint t = 0; t < timeline->traces->len; t++) {
        const Trace *trace = &g_array_index(timeline->traces, Trace, t);
        if (trace->panel != panel)
            continue;
        chart_line(chart, "$run%u << END", t);
        add_points(chart, trace->series, timeline->divisor, unit.divisor);
        chart_line(chart, "END");
    }
    chart_line(chart, "plot \\");
    if (panel + 1 == timeline->metrics->len)
        add_key(chart, study, timeline);
    for (guint t = 0; t < timeline->traces->len; t++) {
        const Trace *trace = &g_array_index(timeline->traces, Trace, t);
        if (trace->panel == panel)
            chart_line(chart, "    $run%u with lines lt %u lw 1.5 %s dt %u notitle, \\", t,
                       trace->side + 1, gnuplot_side_colour(chart, trace->side),
                       trace->node % DASHES + 1);
    }
    chart_line(chart, "    keyentry notitle");
}

static void draw(GPtrArray *charts, const Study *study, const ChartCase *one,
                 const Timeline *timeline)
{
    int key_lines = (int)(timeline->sides->len + timeline->nodes->len + 1) / 2;
    int height = TOP_PIXELS + (int)timeline->metrics->len * (PANEL_PIXELS + GAP_PIXELS) -
                 GAP_PIXELS + AXIS_PIXELS + key_lines * KEY_LINE_PIXELS;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Metric, metric, timeline->metrics)
        array_add_once(names, metric_title(metric));
    g_autofree char *list = text_list(names, "and", 3), *suffix = charts_case_suffix(study, one);
    Chart *chart = charts_start(charts, "time", NULL, height, "%s over time%s: a line for each run",
                                list, suffix);
    chart->topic = CHART_TOPIC_DETAIL;
    chart->concern = one->concern;
    chart_line(chart, "set xrange [0:%g]", fmax(timeline->seconds, 1e-3) / timeline->divisor);
    chart_line(chart, "set format x \"\"");
    chart_line(chart, "set format y \"%%.10g\"");
    chart_line(chart, "set lmargin 13");
    chart_line(chart,
               "set key at screen 0.53, screen 0.01 center bottom horizontal samplen 4 height 0");
    charts_set_grid(chart, "xtics ytics");
    chart_line(chart, "set multiplot");
    for (guint panel = 0; panel < timeline->metrics->len; panel++) {
        double top = height - TOP_PIXELS - (double)panel * (PANEL_PIXELS + GAP_PIXELS);
        chart_line(chart, "set tmargin at screen %.4f", top / height);
        chart_line(chart, "set bmargin at screen %.4f", (top - PANEL_PIXELS) / height);
        if (panel + 1 == timeline->metrics->len) {
            chart_line(chart, "set format x \"%%.10g\"");
            chart_line(chart, "set xlabel \"time into the run, in %s\"",
                       timeline->divisor > 1 ? "min" : "s");
        }
        add_panel(chart, study, timeline, panel);
        chart_line(chart, "unset title");
    }
    chart_line(chart, "unset multiplot");
}

void charts_add_time(GPtrArray *charts, const Study *study)
{
    g_autoptr(GPtrArray) cases = charts_cases(study);
    ARRAY_FOREACH(const ChartCase, one, cases) {
        g_autoptr(GArray) traces = g_array_new(FALSE, FALSE, sizeof(Trace));
        g_autoptr(GPtrArray) metrics = g_ptr_array_new();
        g_autoptr(GPtrArray) sides = g_ptr_array_new();
        g_autoptr(GPtrArray) nodes = g_ptr_array_new();
        Timeline timeline = {.traces = traces, .metrics = metrics, .sides = sides, .nodes = nodes};
        for (const char *const *name = metric_names; *name; name++)
            collect(&timeline, study, one, *name);
        timeline.divisor = timeline.seconds > MOST_SECONDS ? 60 : 1;
        if (traces->len)
            draw(charts, study, one, &timeline);
    }
}
