/* Latency at each percentile: a line through each variant's medians, and every run. */
#include "reports/charts/charts.h"

#include "base/text.h"
#include "reports/charts/cases.h"
#include "reports/charts/sides.h"

#include <math.h>

enum { HEIGHT = 460, LEAST_LEVELS = 2 };

static const struct {
    const char *metric, *tic;
} levels[] = {{"latency_p50", "p50"},
              {"latency_p95", "p95"},
              {"latency_p99", "p99"},
              {"latency_p999", "p99.9"},
              {"latency_max", "max"}};

/* What the runs of a case measured on one node. */
typedef struct {
    const ChartCase *one;
    const char *node;
    guint levels[G_N_ELEMENTS(levels)], count; /* those that some run has */
    GPtrArray *sides;
    const Metric *metric;
    double least, most;
} Profile;

static const Figure *figure_at(const Run *run, guint level, const char *node)
{
    return run_figure(run, text_intern_string(levels[level].metric), node);
}

static void survey(Profile *profile, const Study *study)
{
    for (guint level = 0; level < G_N_ELEMENTS(levels); level++) {
        gboolean found = FALSE;
        ARRAY_FOREACH(const Run, run, profile->one->runs) {
            const Figure *figure = figure_at(run, level, profile->node);
            if (!figure)
                continue;
            found = TRUE;
            profile->metric = figure->metric;
            profile->least = fmin(profile->least, figure->value);
            profile->most = fmax(profile->most, figure->value);
            array_add_once(profile->sides, study_side_of(study, run));
        }
        if (found)
            profile->levels[profile->count++] = level;
    }
}

static Side *side_at(Arena *arena, const Study *study, const Profile *profile, const char *name,
                     guint place)
{
    Side *side = side_new(arena, name, 1);
    ARRAY_FOREACH(const Run, run, profile->one->runs) {
        const Figure *figure = figure_at(run, profile->levels[place], profile->node);
        if (figure && study_side_of(study, run) == name)
            side_add(side, run, figure->value);
    }
    if (side_count(side))
        side_summarise(side, study->options.criteria);
    return side;
}

static LineEnd add_side(Chart *chart, const Study *study, const Profile *profile, guint index,
                        double divisor)
{
    g_auto(Arena) arena = {0};
    LineEnd end = {.side = profile->sides->pdata[index]};
    double shift = 0.15 * ((index + 0.5) / profile->sides->len - 0.5);
    for (int medians = 0; medians < 2; medians++) {
        chart_line(chart, "$%s%u << END", medians ? "medians" : "runs", index);
        for (guint place = 0; place < profile->count; place++) {
            Side *side = side_at(&arena, study, profile, end.side, place);
            if (side_count(side))
                end = (LineEnd){end.side, place + shift, side->median / divisor};
            for (guint i = 0; i < (medians ? MIN(side_count(side), 1) : side_count(side)); i++)
                CHART_ROW(chart, place + shift,
                          (medians ? side->median : side->sorted[i]) / divisor);
        }
        chart_line(chart, "END");
    }
    return end;
}

static void draw(GPtrArray *charts, const Study *study, const Profile *profile)
{
    Chart *chart = charts_start(
        charts, "percentiles", NULL, charts_height_for_names(HEIGHT, profile->sides->len),
        "Latency percentiles%s%s: medians and every run%s", *profile->node ? " on " : "",
        profile->node, charts_case_labels(study, profile->one));
    chart->topic = CHART_TOPIC_DETAIL;
    chart->concern = profile->one->concern;
    Metric latency = {.name = "latency", .unit = profile->metric->unit, .better = BETTER_LOWER};
    DisplayUnit unit = display_unit(&latency, profile->least, FALSE);
    charts_title_y(chart,
                   charts_set_axis(chart, 'y', &latency, unit, profile->least, profile->most));
    charts_set_grid(chart, "ytics");
    chart_line(chart, "set xlabel \"percentile\"");
    chart_line(chart, "set xrange [-0.3:%u.3]", profile->count - 1);
    chart_line(chart, "set xtics ( \\");
    for (guint place = 0; place < profile->count; place++)
        chart_line(chart, "    \"%s\" %u%s", levels[profile->levels[place]].tic, place,
                   place + 1 < profile->count ? ", \\" : ")");
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(LineEnd));
    for (guint index = 0; index < profile->sides->len; index++) {
        LineEnd end = add_side(chart, study, profile, index, unit.divisor);
        g_array_append_val(ends, end);
    }
    charts_name_lines(chart, study, ends);
    chart_line(chart, "plot \\");
    ARRAY_FOREACH(const char, side, profile->sides) {
        const char *style = gnuplot_side_style(chart, charts_side_index(study, side));
        chart_line(chart, "    $runs%u with points %s ps 0.5 notitle, \\", side_index, style);
        chart_line(chart, "    $medians%u with linespoints lw 2 %s ps 1.1 %s%s", side_index, style,
                   charts_key(chart, charts_side_name(study, side)),
                   side_index + 1 < profile->sides->len ? ", \\" : "");
    }
}

void charts_add_percentiles(GPtrArray *charts, const Study *study)
{
    g_autoptr(GPtrArray) cases = charts_cases(study);
    ARRAY_FOREACH(const ChartCase, one, cases) {
        g_autoptr(GPtrArray) nodes = g_ptr_array_new();
        ARRAY_FOREACH(const Run, run, one->runs)
            FIGURES_FOREACH(figure, run)
                array_add_once(nodes, figure->node);
        ARRAY_FOREACH(const char, node, nodes) {
            g_autoptr(GPtrArray) sides = g_ptr_array_new();
            Profile profile = {
                .one = one, .node = node, .sides = sides, .least = INFINITY, .most = -INFINITY};
            survey(&profile, study);
            if (profile.count >= LEAST_LEVELS && charts_wants_node(study, one, node))
                draw(charts, study, &profile);
        }
    }
}
