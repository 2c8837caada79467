#include "analysis/distribution.h"

#include "base/number.h"
#include "model/latencies.h"
#include "stats/sample.h"

#include <math.h>

static const double percentiles[] = {LATENCY_PERCENTILES};

static GArray *sorted(GArray *values)
{
    sample_sort((double *)(gpointer)values->data, values->len);
    return values;
}

GArray *distribution_of_run(const Run *run, const Metric *metric, const char *node)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    const Series *series = metric ? run_series(run, metric->name, node) : NULL;
    for (guint i = 0; series && i < series->points->len; i++)
        g_array_append_val(values, g_array_index(series->points, Point, i).value);
    const Labels *latencies = metric ? NULL : run_facts(run, node, FACTS_LATENCIES);
    for (guint i = 0; latencies && i < G_N_ELEMENTS(percentiles); i++) {
        double value = labels_get_number(latencies, number_exact(percentiles[i]).text);
        if (isnan(value))
            return NULL;
        g_array_append_val(values, value);
    }
    return values->len < 2 ? NULL : sorted(g_steal_pointer(&values));
}

GArray *distribution_of_all(const GPtrArray *runs, const Metric *metric)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(double));
    ARRAY_FOREACH(const GArray, values, metric ? runs : NULL)
        g_array_append_vals(all, values->data, values->len);
    g_autofree double *level = g_new(double, runs->len);
    for (guint i = 0; !metric && i < G_N_ELEMENTS(percentiles); i++) {
        ARRAY_FOREACH(const GArray, values, runs)
            level[values_index] = g_array_index(values, double, i);
        double median = sample_median_unsorted(level, runs->len);
        g_array_append_val(all, median);
    }
    return sorted(all);
}
