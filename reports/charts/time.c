/* A line for each run, in panels that share the time axis: a colour a side, a dash a node. */
#include "reports/charts/charts.h"

#include "base/text.h"
#include "reports/charts/cases.h"
#include "reports/charts/sides.h"

#include <math.h>

enum { PANEL_PIXELS = 180, GAP_PIXELS = 20, TOP_PIXELS = 64, AXIS_PIXELS = 56, KEY_PIXELS = 40 };
enum {
    TILES_ACROSS = 4,
    TILE_PIXELS = 120,
    TILE_GAP_PIXELS = 28,
    SCALE_PIXELS = 80,
    TILE_LETTERS = 22
};
enum { MOST_POINTS = 400, MOST_SECONDS = 600, DASHES = 5 };

static const char *const metric_names[] = {"tps", "latency", "replication_lag", NULL};

typedef struct {
    const Series *series;
    const char *side;
    guint panel, node;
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

/* A NULL NODE stands for all. */
static void collect(Timeline *timeline, const Study *study, const ChartCase *one,
                    const char *metric_name, const char *node)
{
    ARRAY_FOREACH(const Run, run, one->runs)
        ARRAY_FOREACH(const Series, series, run_details(run)->series) {
            if (!text_equal(series->metric->name, metric_name) || series->points->len < 2 ||
                (node && series->node != node) || !charts_wants_node(study, one, series->node))
                continue;
            Trace trace = {.series = series,
                           .panel = array_add_once(timeline->metrics, series->metric),
                           .side = study_side_of(study, run),
                           .node = array_add_once(timeline->nodes, series->node)};
            g_array_append_val(timeline->traces, trace);
            array_add_once(timeline->sides, study_side_of(study, run));
            timeline->seconds =
                fmax(timeline->seconds, point_at(series, series->points->len - 1)->seconds);
        }
    timeline->divisor = timeline->seconds > MOST_SECONDS ? 60 : 1;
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
            chart_line(chart, "    keyentry %s lw 2 %s, \\",
                       charts_side_line(chart, study, side, timeline->sides->len),
                       charts_key(chart, charts_side_name(study, side)));
    /* gnuplot's text terminal draws no dashed lines, so the key to the nodes is left out there. */
    ARRAY_FOREACH(const char, node, timeline->nodes)
        if (*node)
            chart_line(chart,
                       "    keyentry with lines lw 1.5 lc rgb \"#666666\" dt %u title "
                       "(exists(\"text\") ? \"\" : %s), \\",
                       node_index % DASHES + 1,
                       gnuplot_quote(chart, text_excerpt(node).text, FALSE));
}

/* Sets the range of y too. Returns the quoted name of the metric, with its unit. */
static const char *add_data(Chart *chart, const Timeline *timeline, guint panel)
{
    const Metric *metric = timeline->metrics->pdata[panel];
    double most = largest_value(timeline, panel);
    DisplayUnit unit = display_unit(metric, most, FALSE);
    chart_line(chart, "set yrange [0:%g]", most > 0 ? 1.08 * most / unit.divisor : 1);
    for (guint t = 0; t < timeline->traces->len; t++) {
        const Trace *trace = &g_array_index(timeline->traces, Trace, t);
        if (trace->panel != panel)
            continue;
        chart_line(chart, "$run%u << END", t);
        add_points(chart, trace->series, timeline->divisor, unit.divisor);
        chart_line(chart, "END");
    }
    return gnuplot_quote(
        chart,
        chart_format(chart, "%s%s%s", metric_title(metric), *unit.unit ? ", in " : "", unit.unit),
        FALSE);
}

static void add_panel(Chart *chart, const Study *study, const Timeline *timeline, guint panel)
{
    charts_title_y(chart, add_data(chart, timeline, panel));
    chart_line(chart, "plot \\");
    if (panel + 1 == timeline->metrics->len)
        add_key(chart, study, timeline);
    for (guint t = 0; t < timeline->traces->len; t++) {
        const Trace *trace = &g_array_index(timeline->traces, Trace, t);
        if (trace->panel == panel)
            chart_line(chart, "    $run%u %s lw 1.5 dt %u notitle, \\", t,
                       charts_side_line(chart, study, trace->side, timeline->sides->len),
                       trace->node % DASHES + 1);
    }
    chart_line(chart, "    keyentry notitle");
}

static void plot_tile(Chart *chart, const Study *study, const Timeline *timeline, const char *side)
{
    chart_line(chart, "set label 1 %s at graph 0, 1 offset 1, 0.6 front",
               gnuplot_quote(
                   chart,
                   charts_shorten_among(charts_side_name(study, side), study->sides, TILE_LETTERS),
                   FALSE));
    chart_line(chart, "plot \\");
    for (int is_own = side == study_baseline(study); is_own < 2; is_own++)
        for (guint t = 0; t < timeline->traces->len; t++)
            if (g_array_index(timeline->traces, Trace, t).side ==
                (is_own ? side : study_baseline(study)))
                chart_line(chart, "    $run%u %s lw 1.5, \\", t,
                           is_own ? charts_side_line(chart, study, side, 1)
                                  : "with lines lt (exists(\"text\") ? 0 : 1) lc rgb \"#bbbbbb\"");
    chart_line(chart, "    NaN");
}

/*
 * The lines of many sides would hide each other, so each gets a tile, with the baseline behind.
 * TIMELINE has one metric on one node.
 */
static void draw_tiles(GPtrArray *charts, const Study *study, const ChartCase *one,
                       const Timeline *timeline)
{
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    ARRAY_FOREACH(const char, side, study->sides)
        if (g_ptr_array_find(timeline->sides, side, NULL))
            g_ptr_array_add(sides, (gpointer)side);
    int rows = ((int)sides->len - 1) / TILES_ACROSS + 1, grid = rows * TILE_PIXELS;
    const char *node = timeline->nodes->pdata[0];
    Chart *chart = charts_start(charts, "time", NULL, TOP_PIXELS + grid + AXIS_PIXELS,
                                "%s over time%s%s: a line for each run, with %s in grey%s",
                                metric_title(timeline->metrics->pdata[0]), *node ? " on " : "",
                                node, charts_side_name(study, study_baseline(study)),
                                charts_case_labels(study, one));
    chart->topic = CHART_TOPIC_DETAIL;
    chart->concern = one->concern;
    chart_line(chart, "set xrange [0:%g]", fmax(timeline->seconds, 1e-3) / timeline->divisor);
    chart_line(chart, "set label 2 %s at screen 0.02, 0.5 center rotate",
               add_data(chart, timeline, 0));
    chart_line(chart, "set label 3 \"time into the run, in %s\" at screen 0.5, character 1 center",
               timeline->divisor > 1 ? "min" : "s");
    chart_line(chart, "set multiplot; unset key; unset border; unset tics; plot NaN");
    chart_line(chart, "unset title; unset label; set border 3 lc rgb \"#666666\"");
    chart_line(chart, "set tics nomirror out scale 0.5 font \",8\" textcolor rgb \"black\"");
    chart_line(chart, "set xtics nomirror; set ytics nomirror");
    charts_set_grid(chart, "ytics");
    int width = (CHART_WIDTH - SCALE_PIXELS) / TILES_ACROSS;
    ARRAY_FOREACH(const char, side, sides) {
        int across = (int)side_index % TILES_ACROSS, down = (int)side_index / TILES_ACROSS;
        double left = SCALE_PIXELS + across * width,
               bottom = AXIS_PIXELS + grid - (down + 1) * TILE_PIXELS;
        chart_line(chart, "set lmargin at screen %.4f; set rmargin at screen %.4f",
                   left / CHART_WIDTH, (left + width - GAP_PIXELS) / CHART_WIDTH);
        chart_line(chart, "set bmargin at screen %.4f; set tmargin at screen %.4f",
                   bottom / chart->height,
                   (bottom + TILE_PIXELS - TILE_GAP_PIXELS) / chart->height);
        chart_line(chart, "set format x \"%s\"; set format y \"%s\"",
                   side_index + TILES_ACROSS >= sides->len ? "%.10g" : "",
                   across == 0 ? "%.10g" : "");
        plot_tile(chart, study, timeline, side);
    }
    chart_line(chart, "unset multiplot");
}

static void draw(GPtrArray *charts, const Study *study, const ChartCase *one,
                 const Timeline *timeline)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_copy(timeline->sides, NULL, NULL);
    g_ptr_array_extend(entries, timeline->nodes, NULL, NULL);
    int height = TOP_PIXELS + (int)timeline->metrics->len * (PANEL_PIXELS + GAP_PIXELS) -
                 GAP_PIXELS + AXIS_PIXELS + KEY_PIXELS + charts_key_height(study, entries);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Metric, metric, timeline->metrics)
        array_add_once(names, metric_title(metric));
    g_autofree char *list = text_list(names, "and", 3);
    Chart *chart = charts_start(charts, "time", NULL, height, "%s over time: a line for each run%s",
                                list, charts_case_labels(study, one));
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
        chart_line(chart, "set tmargin at screen %.4f", top / chart->height);
        chart_line(chart, "set bmargin at screen %.4f", (top - PANEL_PIXELS) / chart->height);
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

static Timeline timeline_start(void)
{
    return (Timeline){.traces = g_array_new(FALSE, FALSE, sizeof(Trace)),
                      .metrics = g_ptr_array_new(),
                      .sides = g_ptr_array_new(),
                      .nodes = g_ptr_array_new()};
}

static void timeline_clear(Timeline *timeline)
{
    g_array_unref(timeline->traces);
    g_ptr_array_unref(timeline->metrics);
    g_ptr_array_unref(timeline->sides);
    g_ptr_array_unref(timeline->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timeline, timeline_clear)

static void draw_apart(GPtrArray *charts, const Study *study, const ChartCase *one,
                       const GPtrArray *nodes)
{
    for (const char *const *name = metric_names; *name; name++)
        ARRAY_FOREACH(const char, node, nodes) {
            g_auto(Timeline) timeline = timeline_start();
            collect(&timeline, study, one, *name, node);
            if (timeline.traces->len)
                draw_tiles(charts, study, one, &timeline);
        }
}

void charts_add_time(GPtrArray *charts, const Study *study)
{
    g_autoptr(GPtrArray) cases = charts_cases(study);
    ARRAY_FOREACH(const ChartCase, one, cases) {
        g_auto(Timeline) timeline = timeline_start();
        for (const char *const *name = metric_names; *name; name++)
            collect(&timeline, study, one, *name, NULL);
        if (charts_are_crowded(timeline.sides->len))
            draw_apart(charts, study, one, timeline.nodes);
        else if (timeline.traces->len)
            draw(charts, study, one, &timeline);
    }
}
