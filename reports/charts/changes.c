#include "reports/charts/changes.h"

#include "base/text.h"
#include "reports/charts/cases.h"
#include "reports/charts/sides.h"
#include "reports/charts/titles.h"

#include <math.h>

/* "+10%" needs less room than "100x slower". */
#define SHORT_TIC_SHARE 0.7

enum { LEAST_RIGHT_MARGIN = 24 };
enum { ROW_PIXELS = 20, FRAME_PIXELS = 170, MOST_ROWS = 80, WIDEST_LINEAR_PERCENT = 150 };

double change_to_draw(const Comparison *comparison)
{
    return comparison->verdict == VERDICT_INVALID ? NAN : comparison_quoted_change(comparison);
}

gboolean change_has_interval(const Comparison *comparison)
{
    return comparison->verdict != VERDICT_INVALID && comparison->scale != SCALE_ABSOLUTE &&
           !isnan(comparison->low) && !isnan(comparison->high);
}

static double stretch(ChangeAxis axis, double percent)
{
    if (!axis.is_compressed)
        return percent;
    /* Ten times faster is as far from zero as ten times slower, unless some figure fell to zero. */
    if (percent < 0 && axis.least > -100)
        percent = percent > -100 ? percent / (1 + percent / 100) : -INFINITY;
    return asinh(percent / 10);
}

/* An axis for both times and rates cannot say "faster". */
static const Metric *metric_for_words(const Study *study)
{
    const Metric *metric = NULL;
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        if (metric && !text_equal(display_way(metric, 1000), display_way(panel->metric, 1000)))
            return NULL;
        metric = panel->metric;
    }
    return metric;
}

ChangeAxis change_axis(const Study *study)
{
    double reach = fmax(2 * study->options.criteria.margin, 1);
    ChangeAxis axis = {.is_compressed = FALSE, .least = -reach, .most = reach};
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
        double values[] = {change_to_draw(comparison), comparison->low, comparison->high};
        for (int i = 0; i < (change_has_interval(comparison) ? 3 : 1); i++)
            if (isfinite(values[i])) {
                axis.least = fmin(axis.least, fmax(values[i], -1e10));
                axis.most = fmax(axis.most, fmin(values[i], 1e10));
            }
    }
    axis.is_compressed =
        fmax(-axis.least, axis.most) > WIDEST_LINEAR_PERCENT || display_is_factor(axis.least);
    axis.metric = metric_for_words(study);
    return axis;
}

double change_axis_place(ChangeAxis axis, double percent)
{
    double least = stretch(axis, axis.least), most = stretch(axis, axis.most);
    double place = 0.04 + 0.92 * (stretch(axis, percent) - least) / (most - least);
    return CLAMP(place, 0, 1);
}

static void offer_tic(GArray *tics, ChangeAxis axis, double percent, double gap)
{
    double place = change_axis_place(axis, percent);
    for (guint i = 0; i < tics->len; i++)
        if (fabs(place - change_axis_place(axis, g_array_index(tics, double, i))) < gap)
            return;
    if (place > 0 && place < 1)
        g_array_append_val(tics, percent);
}

GArray *change_axis_tics(ChangeAxis axis, double gap)
{
    GArray *tics = g_array_new(FALSE, FALSE, sizeof(double));
    offer_tic(tics, axis, 0, gap);
    if (axis.is_compressed) {
        static const double round_ones[] = {100, -50, 10, -10, -1000};
        for (int power = 1; power <= 8; power++) {
            offer_tic(tics, axis, 100 * (pow(10, power) - 1), gap);
            if (axis.least > -100)
                offer_tic(tics, axis, 100 * (pow(10, -power) - 1), gap);
        }
        for (size_t i = 0; i < G_N_ELEMENTS(round_ones); i++)
            offer_tic(tics, axis, round_ones[i], gap * SHORT_TIC_SHARE);
        return tics;
    }
    static const double steps[] = {1, 2, 5, 10, 20, 25, 50, 100, 200};
    size_t s = 0;
    while (s + 1 < G_N_ELEMENTS(steps) && steps[s] * 0.9 < gap * (axis.most - axis.least))
        s++;
    for (int i = -12; i <= 12; i++)
        offer_tic(tics, axis, i * steps[s], gap);
    return tics;
}

const char *change_tic_text(ChangeAxis axis, double percent)
{
    double ratio = 1 + percent / 100;
    if (display_is_factor(percent))
        return text_intern("%.0fx %s", fmax(ratio, 1 / ratio), display_way(axis.metric, percent));
    return percent == 0 ? "0" : text_intern("%+.0f%%", percent);
}

const char *change_label(const Study *study, const Panel *panel, const Comparison *comparison)
{
    const char *label = labels_text(labels_except(comparison->subject.labels, panel->shared));
    if (study->sides->len <= 2)
        return label;
    return text_intern("%s%s%s", label, *label ? ": " : "",
                       display_side(study, comparison->candidate->name));
}

const char *change_panel_name(const Study *study, const Panel *panel)
{
    const Labels *own = labels_except(panel->shared, study->shared);
    return text_intern("%s%s%s", display_panel_name(study, panel), own ? " with " : "",
                       labels_text(own));
}

static gboolean has_single_runs(const Study *study)
{
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        if (one->verdict != VERDICT_TOO_FEW_RUNS)
            return FALSE;
    return TRUE;
}

const char *change_title(const Study *study)
{
    const char *to =
        study->sides->len == 2
            ? text_intern(" to %s",
                          text_excerpt(charts_side_in_title(study, study->sides->pdata[1])).text)
            : "";
    return text_intern("Change from %s%s, with %s",
                       text_excerpt(charts_side_in_title(study, study_baseline(study))).text, to,
                       has_single_runs(study)
                           ? "one run a side"
                           : text_intern("%g%% intervals", study->options.criteria.confidence));
}

typedef struct {
    const Panel *panel;
    const Comparison *comparison; /* NULL for the panel's heading */
} Row;

static void set_axis(Chart *chart, const Study *study, ChangeAxis axis)
{
    double margin = study->options.criteria.margin;
    g_autoptr(GArray) tics = change_axis_tics(axis, axis.is_compressed ? 0.2 : 0.12);
    chart_line(chart, "# Places along the axis run from 0 to 1.");
    chart_line(chart, "set xrange [0:1]");
    chart_line(chart, "set xtics ( \\");
    for (guint i = 0; i < tics->len; i++) {
        double percent = g_array_index(tics, double, i);
        chart_line(chart, "    %s %.4f%s",
                   gnuplot_quote(chart, change_tic_text(axis, percent), TRUE),
                   change_axis_place(axis, percent), i + 1 < tics->len ? ", \\" : ")");
    }
    charts_set_grid(chart, "xtics");
    chart_line(chart, "set xlabel \"change in the median, in percent%s\"",
               axis.is_compressed ? " or as a factor (compressed scale)" : "");
    chart_line(chart,
               "set object rectangle from %.4f, graph 0 to %.4f, graph 1 back fc rgb \"#d4d4d4\" "
               "fs solid noborder",
               change_axis_place(axis, -margin), change_axis_place(axis, margin));
    chart_line(chart, "set arrow from %.4f, graph 0 rto 0, graph 1 nohead lc rgb \"#666666\"",
               change_axis_place(axis, 0));
}

static const char *outcome_text(Chart *chart, const Comparison *comparison)
{
    double change = change_to_draw(comparison);
    const Metric *metric = comparison->subject.metric;
    gboolean is_factor = display_is_factor(change);
    NumberText size =
        is_factor ? display_change_words(metric, change) : display_change_in(metric, change);
    /*
     * The verdict is left out, since the missing interval already shows that there are too few
     * runs.
     */
    if (comparison->verdict == VERDICT_TOO_FEW_RUNS)
        return chart_format(chart, "%s", size.text);
    return chart_format(chart, "%s%s %s", size.text, is_factor ? "," : "",
                        verdict_name(comparison->verdict));
}

static void label_rows(Chart *chart, const Study *study, const Row *rows, guint count)
{
    chart_line(chart, "set yrange [%u.5:-0.5]", count - 1);
    chart_line(chart, "set y2range [%u.5:-0.5]", count - 1);
    chart_line(chart, "set border 1");
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint r = 0; r < count; r++)
        g_ptr_array_add(labels, (gpointer)(rows[r].comparison ? change_label(study, rows[r].panel,
                                                                             rows[r].comparison)
                                                              : ""));
    int widest = 0;
    for (int right = 0; right < 2; right++) {
        chart_line(chart, "set %s scale 0 ( \\", right ? "y2tics" : "ytics");
        for (guint r = 0; r < count; r++) {
            const Comparison *comparison = rows[r].comparison;
            const char *text = labels->pdata[r];
            if (comparison && right) {
                text = outcome_text(chart, comparison);
                widest = MAX(widest, text_width(text));
            }
            chart_line(chart, "    %s %u%s", charts_tic_among(chart, text, labels), r,
                       r + 1 < count ? ", \\" : ")");
        }
    }
    chart_line(chart, "set rmargin %d", MAX(widest + 3, LEAST_RIGHT_MARGIN));
}

static void add_heading(Chart *chart, const Study *study, const Panel *panel, guint row)
{
    const char *text =
        chart_format(chart, "%s (%s)", charts_shorten(change_panel_name(study, panel), 90),
                     display_direction(panel->metric));
    chart_line(chart,
               "set object rectangle from screen 0, first %u - 0.5 to screen 1, first %u + 0.5 "
               "front noclip fc rgb \"white\" fs solid noborder",
               row, row);
    chart_line(chart, "set label %s at screen 0.015, first %u left front",
               gnuplot_quote(chart, text, FALSE), row);
}

static void shade_loss(Chart *chart, const Panel *panel, ChangeAxis axis, guint row)
{
    Better better = panel->metric->better;
    if (better == BETTER_HIGHER || better == BETTER_LOWER)
        chart_line(chart,
                   "set object rectangle from %d, %u - 0.5 to %.4f, %u + 0.5 behind fc rgb "
                   "\"#fbe9e4\" fs solid noborder",
                   better == BETTER_LOWER, row, change_axis_place(axis, 0), row);
}

static void add_changes(Chart *chart, ChangeAxis axis, const Row *rows, guint count,
                        const char *side, guint index)
{
    chart_line(chart, "$changes%u << END", index);
    for (guint r = 0; r < count; r++) {
        const Comparison *comparison = rows[r].comparison;
        if (!comparison || comparison->candidate->name != side)
            continue;
        gboolean has_interval = change_has_interval(comparison);
        CHART_ROW(chart, r, change_axis_place(axis, change_to_draw(comparison)),
                  has_interval ? change_axis_place(axis, comparison->low) : NAN,
                  has_interval ? change_axis_place(axis, comparison->high) : NAN);
    }
    chart_line(chart, "END");
}

static void draw(GPtrArray *charts, const Study *study, const Row *rows, guint count)
{
    ChangeAxis axis = change_axis(study);
    guint rows_shown = 0, all = study->comparisons->len;
    for (guint r = 0; r < count; r++)
        rows_shown += rows[r].comparison != NULL;
    Chart *chart = charts_start(
        charts, "changes", NULL, FRAME_PIXELS + (int)count * ROW_PIXELS, "%s%s%s",
        change_title(study),
        rows_shown < all ? text_intern(" (%u of %u comparisons)", rows_shown, all) : "",
        charts_fixed_labels(study, NULL, study->shared, NULL));
    set_axis(chart, study, axis);
    label_rows(chart, study, rows, count);
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint r = 0; r < count; r++)
        if (rows[r].comparison) {
            shade_loss(chart, rows[r].panel, axis, r);
            array_add_once(sides, rows[r].comparison->candidate->name);
            g_ptr_array_add(shown, (gpointer)rows[r].comparison);
        } else {
            add_heading(chart, study, rows[r].panel, r);
        }
    chart->concern = charts_concern(shown);
    ARRAY_FOREACH(const char, side, sides)
        add_changes(chart, axis, rows, count, side, side_index);
    chart_line(chart, "plot \\");
    ARRAY_FOREACH(const char, side, sides) {
        guint index = charts_side_index(study, side);
        chart_line(chart,
                   "    $changes%u using 3:1:($4 - $3):(0) with vectors nohead lw 2 %s notitle, \\",
                   side_index, gnuplot_side_colour(chart, index));
        /* Each row names its side, and a key to many would crowd them out. */
        chart_line(chart, "    $changes%u using 2:1 with points %s %s, \\", side_index,
                   gnuplot_side_style(chart, index),
                   charts_are_crowded(sides->len) ? "notitle"
                                                  : charts_key(chart, display_side(study, side)));
    }
    chart_line(
        chart,
        "    keyentry with boxes fc rgb \"#d4d4d4\" fs solid noborder title \"%g%% margin\", \\",
        study->options.criteria.margin);
    chart_line(chart,
               "    keyentry with boxes fc rgb \"#fbe9e4\" fs solid noborder title \"worse\"");
}

void charts_add_changes(GPtrArray *charts, const Study *study)
{
    Row rows[MOST_ROWS + 1];
    guint count = 0;
    ARRAY_FOREACH(const Panel, panel, study->panels)
        ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
            if (count >= MOST_ROWS) {
                draw(charts, study, rows, count);
                count = 0;
            }
            if (count == 0 || comparison_index == 0)
                rows[count++] = (Row){.panel = panel, .comparison = NULL};
            rows[count++] = (Row){.panel = panel, .comparison = comparison};
        }
    if (count)
        draw(charts, study, rows, count);
}
