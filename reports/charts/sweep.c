/* A metric against a numeric label: a line through the medians, their intervals, and every run. */
#include "reports/charts/charts.h"

#include "analysis/group/parts.h"
#include "base/text.h"
#include "model/names.h"
#include "reports/charts/cases.h"
#include "reports/charts/sides.h"
#include "reports/charts/titles.h"

#include <math.h>
#include <string.h>

enum { HEIGHT = 500, LEAST_LOGARITHMIC_RANGE = 10 };

/* The comparisons of a panel that differ only in KEY. */
typedef struct {
    const Panel *panel;
    const char *key;
    const Labels *others;
    GPtrArray *comparisons; /* by the value of KEY */
    GPtrArray *versions;    /* those values in order, if they are versions; otherwise empty */
    DisplayUnit unit;
    gboolean is_logarithmic;
} Sweep;

/* A case of an experiment file may have variables of its own beside its labels. */
static const Labels *variables_of(const Comparison *comparison)
{
    const Run *run = parts_whole_run(side_observation(comparison->baseline, 0)->run);
    const StoredJob *job =
        stored_plan_job(run->variant->revision->plan, run->variant->name, run->labels);
    return job ? job->variables : NULL;
}

static const Labels *others_of(const Comparison *comparison, const char *key)
{
    return labels_with(labels_merge(variables_of(comparison), comparison->subject.labels), key,
                       NULL);
}

/* As numbers, the version 17.10 would be 17.1, and 9.6.24 would be none. */
static gboolean has_versions(const Panel *panel, const char *key)
{
    gboolean has_point = FALSE, is_named = name_is_version_label(key);
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
        const char *value = labels_get(comparison->subject.labels, key);
        if (!is_named || !value || !text_says(value, "^\\d+(?:\\.\\d+)*$"))
            return FALSE;
        has_point |= strchr(value, '.') != NULL;
    }
    return has_point;
}

/* Whether a line from one value of KEY to the next means something. Query 2 is not past query 1. */
static gboolean is_quantity(const Panel *panel, const char *key)
{
    if (text_find_word(key, WORDS("query", "statement", "script", "case", "test", "seed")) >= 0)
        return FALSE;
    if (has_versions(panel, key))
        return TRUE;
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
        if (isnan(labels_get_number(comparison->subject.labels, key)))
            return FALSE;
    return TRUE;
}

/* The one that joins the most cases, and so leaves the fewest sets of them. */
static const char *choose_key(const Panel *panel)
{
    g_autoptr(GPtrArray) keys = display_varying_keys(panel);
    const char *best = NULL;
    guint fewest = G_MAXUINT;
    ARRAY_FOREACH(const char, key, keys) {
        g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
        ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
            g_hash_table_add(sets, (gpointer)others_of(comparison, key));
        if (g_hash_table_size(sets) < fewest && is_quantity(panel, key)) {
            best = key;
            fewest = g_hash_table_size(sets);
        }
    }
    return best;
}

static const char *value_of(const Sweep *sweep, guint index)
{
    const Comparison *comparison = sweep->comparisons->pdata[index];
    return labels_get(comparison->subject.labels, sweep->key);
}

/* Versions have an order but no distances, so they stand evenly, from 0 on. */
static double x_of(const Sweep *sweep, guint index)
{
    const Comparison *comparison = sweep->comparisons->pdata[index];
    guint place = 0;
    if (g_ptr_array_find(sweep->versions, value_of(sweep, index), &place))
        return place;
    return labels_get_number(comparison->subject.labels, sweep->key);
}

/* The distance from FROM to TO as a share of the axis. */
static double share(const Sweep *sweep, double from, double to)
{
    double least = x_of(sweep, 0), most = x_of(sweep, sweep->comparisons->len - 1);
    return sweep->is_logarithmic ? log(to / from) / log(most / least)
                                 : (to - from) / (most - least);
}

/* X moved by a SHIFT that is a share of the axis. */
static double moved(const Sweep *sweep, double x, double shift)
{
    double least = x_of(sweep, 0), most = x_of(sweep, sweep->comparisons->len - 1);
    return sweep->is_logarithmic ? x * pow(most / least, shift) : x + (most - least) * shift;
}

static void set_x_axis(Chart *chart, Sweep *sweep)
{
    guint count = sweep->comparisons->len;
    double least = x_of(sweep, 0), most = x_of(sweep, count - 1);
    /* Values that crowd at the low end, as 1, 2, 4, 8, 16 do, are spread by a logarithm. */
    sweep->is_logarithmic = least > 0 && most / least >= LEAST_LOGARITHMIC_RANGE &&
                            x_of(sweep, (count - 1) / 2) < least + (most - least) / 3;
    if (sweep->is_logarithmic)
        chart_line(chart, "set logscale x");
    chart_line(chart, "set xrange [%.9g:%.9g]", moved(sweep, least, -0.05),
               moved(sweep, most, 0.05));
    chart_line(chart, "set xlabel %s",
               gnuplot_quote(chart,
                             chart_format(chart, "%s%s", text_excerpt(sweep->key).text,
                                          sweep->is_logarithmic ? " (log scale)" : ""),
                             FALSE));
    g_autoptr(GString) tics = g_string_new(NULL);
    double last = least;
    for (guint i = 0; i < count; i++) {
        double x = x_of(sweep, i);
        const char *text =
            sweep->versions->len ? value_of(sweep, i) : text_intern_string(number_exact(x).text);
        if (i == 0 || share(sweep, last, x) > 0.014 * (text_width(text) + 1)) {
            g_string_append_printf(tics, "%s\"%s\" %.9g", i ? ", " : "", text, x);
            last = x;
        }
    }
    chart_line(chart, "set xtics (%s)", tics->str);
}

static void set_y_axis(Chart *chart, const Sweep *sweep)
{
    double least = INFINITY, most = -INFINITY;
    ARRAY_FOREACH(const Comparison, comparison, sweep->comparisons)
        for (int s = 0; s < 2; s++) {
            const Side *side = s ? comparison->candidate : comparison->baseline;
            least = fmin(least, side->sorted[0]);
            most = fmax(most, side->sorted[side_count(side) - 1]);
        }
    charts_title_y(chart,
                   charts_set_axis(chart, 'y', sweep->panel->metric, sweep->unit, least, most));
    charts_set_grid(chart, "ytics");
}

static LineEnd add_side(Chart *chart, const Sweep *sweep, const char *name, guint index,
                        double shift)
{
    double divisor = sweep->unit.divisor;
    LineEnd end = {.side = name};
    for (int medians = 0; medians < 2; medians++) {
        chart_line(chart, "$%s%u << END", medians ? "medians" : "runs", index);
        const Side *last = NULL;
        ARRAY_FOREACH(const Comparison, comparison, sweep->comparisons) {
            const Side *side =
                comparison->baseline->name == name ? comparison->baseline : comparison->candidate;
            if (side->name != name || side == last)
                continue;
            last = side;
            double x = moved(sweep, x_of(sweep, comparison_index), shift);
            end = (LineEnd){name, x, side->median / divisor};
            if (medians)
                CHART_ROW(chart, x, side->median / divisor, side->median_low / divisor,
                          side->median_high / divisor);
            for (guint i = 0; !medians && i < side_count(side); i++)
                CHART_ROW(chart, x, side->sorted[i] / divisor);
        }
        chart_line(chart, "END");
    }
    return end;
}

static void draw(GPtrArray *charts, const Study *study, Sweep *sweep)
{
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, sweep->comparisons) {
        array_add_once(sides, comparison->baseline->name);
        array_add_once(sides, comparison->candidate->name);
    }
    const Comparison *first = sweep->comparisons->pdata[0];
    const Labels *own =
        labels_except(labels_common(sweep->others, first->subject.labels), sweep->panel->shared);
    Chart *chart =
        charts_start(charts, "sweep", sweep->panel, charts_height_for_names(HEIGHT, sides->len),
                     "%s by %s%s: medians, their intervals and every run%s",
                     display_panel_name(study, sweep->panel), sweep->key,
                     charts_invalid_suffix(sweep->comparisons),
                     charts_fixed_labels(study, own, sweep->others, NULL));
    chart->topic = sweep->panel;
    chart->concern = charts_concern(sweep->comparisons);
    set_x_axis(chart, sweep);
    set_y_axis(chart, sweep);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(LineEnd));
    /* The sides stand a little apart, or one's runs would hide another's. */
    ARRAY_FOREACH(const char, side, sides) {
        LineEnd end = add_side(chart, sweep, side, side_index,
                               0.02 * ((side_index + 0.5) / sides->len - 0.5));
        g_array_append_val(ends, end);
    }
    charts_name_lines(chart, study, ends);
    chart_line(chart, "plot \\");
    ARRAY_FOREACH(const char, side, sides) {
        guint index = charts_side_index(study, side);
        chart_line(chart,
                   "    $medians%u using 1:3:(0):($4 - $3) with vectors nohead %s notitle, \\",
                   side_index, gnuplot_side_colour(chart, index));
        chart_line(chart, "    $runs%u with points %s ps 0.5 notitle, \\", side_index,
                   gnuplot_side_style(chart, index));
        chart_line(chart, "    $medians%u using 1:2 with linespoints lw 2 %s ps 1.1 %s%s",
                   side_index, gnuplot_side_style(chart, index),
                   charts_key(chart, charts_side_name(study, side)),
                   side_index + 1 < sides->len ? ", \\" : "");
    }
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer key)
{
    double x = labels_get_number((*(const Comparison *const *)a)->subject.labels, key);
    double y = labels_get_number((*(const Comparison *const *)b)->subject.labels, key);
    return (x > y) - (x < y);
}

static int compare_versions(gconstpointer a, gconstpointer b, gpointer key)
{
    return name_compare_versions(labels_get((*(const Comparison *const *)a)->subject.labels, key),
                                 labels_get((*(const Comparison *const *)b)->subject.labels, key));
}

static void add_panel(GPtrArray *charts, const Study *study, const Panel *panel, const char *key)
{
    g_autoptr(GHashTable) sets = array_groups_new();
    ARRAY_FOREACH(Comparison, comparison, panel->comparisons)
        g_ptr_array_add(array_under(sets, others_of(comparison, key)), comparison);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    DisplayUnit unit = display_unit_of_panel(panel);
    gboolean is_of_versions = has_versions(panel, key);
    ARRAY_FOREACH(const Comparison, first, panel->comparisons) {
        const Labels *others = others_of(first, key);
        if (!g_hash_table_add(seen, (gpointer)others))
            continue;
        GPtrArray *comparisons = array_under(sets, others);
        g_ptr_array_sort_with_data(comparisons, is_of_versions ? compare_versions : compare_values,
                                   (gpointer)key);
        g_autoptr(GPtrArray) versions = g_ptr_array_new();
        Sweep sweep = {.panel = panel,
                       .key = key,
                       .others = others,
                       .comparisons = comparisons,
                       .versions = versions,
                       .unit = unit};
        for (guint i = 0; is_of_versions && i < comparisons->len; i++)
            array_add_once(versions, value_of(&sweep, i));
        if (x_of(&sweep, 0) < x_of(&sweep, comparisons->len - 1))
            draw(charts, study, &sweep);
    }
}

void charts_add_sweeps(GPtrArray *charts, const Study *study)
{
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        const char *key = choose_key(panel);
        if (key)
            add_panel(charts, study, panel, key);
    }
}
