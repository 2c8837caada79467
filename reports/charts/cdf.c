/* The share of a series' points, or of the transactions' latencies, that lie below each value. */
#include "reports/charts/charts.h"

#include "analysis/distribution.h"
#include "analysis/group/selection.h"
#include "model/latencies.h"
#include "reports/charts/cases.h"
#include "reports/charts/sides.h"

#include <math.h>

enum { HEIGHT = 460, MOST_STEPS = 100 };

static const double percentiles[] = {LATENCY_PERCENTILES};

/* What one chart is of. */
typedef struct {
    const Metric *metric; /* of a series; NULL for the latencies of transactions */
    const char *node;
} Topic;

/* The values of one run, rising: its points, or its latency at each of `percentiles`. */
typedef struct {
    const char *side;
    GArray *values;
} Curve;

static void curve_free(gpointer curve)
{
    g_array_unref(((Curve *)curve)->values);
    g_free(curve);
}

static double *numbers_of(const GArray *values)
{
    return (double *)(gpointer)values->data;
}

static GArray *join_runs(const GPtrArray *curves, const char *side, Topic topic)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    ARRAY_FOREACH(const Curve, curve, curves)
        if (curve->side == side)
            g_ptr_array_add(runs, curve->values);
    return distribution_of_all(runs, topic.metric);
}

static void add_curve(Chart *chart, const GArray *values, Topic topic, double divisor)
{
    const double *sorted = numbers_of(values);
    guint count = values->len, steps = MIN(count, MOST_STEPS);
    for (guint i = 0; !topic.metric && i < count; i++)
        CHART_ROW(chart, sorted[i] / divisor, percentiles[i]);
    /* A staircase, which for a long series is coarser, but still has its lowest and highest. */
    for (guint step = 0; topic.metric && step < steps; step++) {
        CHART_ROW(chart, sorted[(gsize)step * count / steps] / divisor, 100.0 * step / steps);
        CHART_ROW(chart, sorted[(gsize)(step + 1) * count / steps - 1] / divisor,
                  100.0 * (step + 1) / steps);
    }
}

static double set_axes(Chart *chart, const GPtrArray *curves, const Metric *metric,
                       const char *counted)
{
    double least = INFINITY, most = -INFINITY;
    ARRAY_FOREACH(const Curve, curve, curves) {
        least = fmin(least, numbers_of(curve->values)[0]);
        most = fmax(most, numbers_of(curve->values)[curve->values->len - 1]);
    }
    DisplayUnit unit = display_unit(metric, least > 0 ? least : most, FALSE);
    chart_line(chart, "set xlabel %s", charts_set_axis(chart, 'x', metric, unit, least, most));
    chart_line(chart, "set yrange [0:101]");
    chart_line(chart, "set ytics 25 format \"%%g%%%%\"");
    charts_title_y(chart, chart_format(chart, "\"share of the %s at or below\"", counted));
    charts_set_grid(chart, "xtics ytics");
    return unit.divisor;
}

static void add_lines(Chart *chart, const Study *study, const GPtrArray *curves,
                      const GPtrArray *sides, Topic topic, double divisor)
{
    gboolean shows_runs = !charts_are_crowded(sides->len) && curves->len > sides->len;
    ARRAY_FOREACH(const char, side, sides) {
        g_autoptr(GArray) all = join_runs(curves, side, topic);
        chart_line(chart, "$all%u << END", side_index);
        add_curve(chart, all, topic, divisor);
        chart_line(chart, "END");
        if (!shows_runs)
            continue;
        chart_line(chart, "$runs%u << END", side_index);
        ARRAY_FOREACH(const Curve, curve, curves)
            if (curve->side == side) {
                add_curve(chart, curve->values, topic, divisor);
                chart_line(chart, "%s", "");
            }
        chart_line(chart, "END");
    }
    chart_line(chart, "plot \\");
    ARRAY_FOREACH(const char, side, sides) {
        const char *line = charts_side_line(chart, study, side, sides->len);
        /* In text a thin line would look like a thick one. */
        if (shows_runs)
            chart_line(chart, "    for [i = 1:!exists(\"text\")] $runs%u %s lw 0.4 notitle, \\",
                       side_index, line);
        chart_line(chart, "    $all%u %s lw %g %s, \\", side_index, line, shows_runs ? 3 : 1.5,
                   charts_key(chart, charts_side_name(study, side)));
    }
    chart_line(
        chart, "    keyentry %s",
        shows_runs
            ? "with lines lw 0.4 lc rgb \"black\" title (exists(\"text\") ? \"\" : \"one run\")"
            : "notitle");
}

static void draw(GPtrArray *charts, const Study *study, const ChartCase *one, Topic topic)
{
    static const Metric latency = {.name = "latency", .unit = "ms", .better = BETTER_LOWER};
    g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func(curve_free);
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    ARRAY_FOREACH(const char, side, study->sides)
        ARRAY_FOREACH(const Run, run, one->runs) {
            Curve curve = {side, study_side_of(study, run) == side
                                     ? distribution_of_run(run, topic.metric, topic.node)
                                     : NULL};
            if (!curve.values)
                continue;
            g_ptr_array_add(curves, g_memdup2(&curve, sizeof curve));
            array_add_once(sides, side);
        }
    const Metric *metric = topic.metric ? topic.metric : &latency;
    if (curves->len == 0 || !charts_wants_node(study, one, topic.node) ||
        (array_length(study->options.metrics) && !selection_has_metric(&study->options, metric)))
        return;
    const char *counted = topic.metric ? "intervals" : "transactions";
    Chart *chart = charts_start(charts, "cdf", &(Panel){.metric = metric, .node = topic.node},
                                HEIGHT + charts_key_height(study, sides),
                                "Distribution of %s%s%s over the runs' %s%s", metric_title(metric),
                                *topic.node ? " on " : "", topic.node, counted,
                                charts_case_labels(study, one));
    chart->topic = CHART_TOPIC_DETAIL;
    chart->concern = one->concern;
    add_lines(chart, study, curves, sides, topic, set_axes(chart, curves, metric, counted));
}

static gboolean has_topic(const GArray *topics, Topic topic)
{
    for (guint i = 0; i < topics->len; i++)
        if (g_array_index(topics, Topic, i).metric == topic.metric &&
            g_array_index(topics, Topic, i).node == topic.node)
            return TRUE;
    return FALSE;
}

/* The latencies of transactions come first, and make a series of their means needless. */
static GArray *find_topics(const ChartCase *one, guint least_points)
{
    GArray *topics = g_array_new(FALSE, FALSE, sizeof(Topic));
    ARRAY_FOREACH(const Run, run, one->runs)
        ARRAY_FOREACH(const RunFacts, facts, run_details(run)->facts) {
            Topic topic = {.node = facts->node};
            if (text_equal(facts->kind, FACTS_LATENCIES) && !has_topic(topics, topic))
                g_array_append_val(topics, topic);
        }
    ARRAY_FOREACH(const Run, run, one->runs)
        ARRAY_FOREACH(const Series, series, run_details(run)->series) {
            Topic topic = {series->metric, series->node};
            gboolean is_needless = text_equal(series->metric->name, "latency") &&
                                   has_topic(topics, (Topic){.node = series->node});
            if (series->points->len >= least_points && !is_needless && !has_topic(topics, topic))
                g_array_append_val(topics, topic);
        }
    return topics;
}

void charts_add_cdfs_from(GPtrArray *charts, const Study *study, guint least_points)
{
    g_autoptr(GPtrArray) cases = charts_cases(study);
    ARRAY_FOREACH(const ChartCase, one, cases) {
        g_autoptr(GArray) topics = find_topics(one, least_points);
        for (guint i = 0; i < topics->len; i++)
            draw(charts, study, one, g_array_index(topics, Topic, i));
    }
}

void charts_add_cdfs(GPtrArray *charts, const Study *study)
{
    charts_add_cdfs_from(charts, study, 2);
}
