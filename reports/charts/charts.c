#include "reports/charts/charts.h"

#include "reports/sections/summaries.h"

/* How many of each sort a report takes. */
enum { MOST_OVERVIEWS = 2, MOST_OF_PANELS = 4, MOST_DETAILS = 2 };

enum { MOST_CHARTED = 120, LEAST_POINTS_FOR_CDF = 20 };

static void keep_worst(GPtrArray *charts, GPtrArray *offered, guint most)
{
    while (offered->len > most) {
        guint mildest = 0;
        ARRAY_FOREACH(const Chart, chart, offered)
            if (chart->concern <= ((const Chart *)offered->pdata[mildest])->concern)
                mildest = chart_index;
        chart_free(g_ptr_array_remove_index(offered, mildest));
    }
    g_ptr_array_extend(charts, offered, NULL, NULL);
    g_ptr_array_set_size(offered, 0);
}

/* A sweep shows every run too, so a panel that has one needs no other chart. */
static void add_for_panels(GPtrArray *charts, const Study *study)
{
    charts_add_sweeps(charts, study);
    g_autoptr(GPtrArray) swept = g_ptr_array_new();
    ARRAY_FOREACH(const Chart, chart, charts)
        array_add_once(swept, chart->topic);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    charts_add_runs(runs, study);
    ARRAY_FOREACH(Chart, chart, runs)
        if (g_ptr_array_find(swept, chart->topic, NULL))
            chart_free(chart);
        else
            g_ptr_array_add(charts, chart);
}

void charts_add_suitable(GPtrArray *charts, const Study *study)
{
    g_autoptr(GPtrArray) offered = g_ptr_array_new();
    gboolean is_large = summaries_suit(study);
    if (is_large || study->options.view.pivot)
        charts_add_heatmaps(offered, study);
    keep_worst(charts, offered, MOST_OF_PANELS);
    /* Any other chart would show an arbitrary few of the cases. */
    if (is_large && study->comparisons->len > MOST_CHARTED)
        return;
    if (study->comparisons->len > 1)
        charts_add_changes(offered, study);
    keep_worst(charts, offered, MOST_OVERVIEWS);
    add_for_panels(offered, study);
    keep_worst(charts, offered, MOST_OF_PANELS);
    charts_add_time(offered, study);
    keep_worst(charts, offered, MOST_DETAILS);
    charts_add_cdfs_from(offered, study, LEAST_POINTS_FOR_CDF);
    keep_worst(charts, offered, MOST_DETAILS);
    charts_add_percentiles(offered, study);
    keep_worst(charts, offered, MOST_DETAILS);
}
