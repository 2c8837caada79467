#include "run/instruments/counted.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>

Totals totals_new(gsize size)
{
    return (Totals){.size = size, .all = g_ptr_array_new_with_free_func(g_free)};
}

void totals_clear(Totals *totals)
{
    g_ptr_array_unref(totals->all);
}

gpointer totals_of(Totals *totals, const Server *server, const Step *suite, const char *query)
{
    /* The query that is under way is the last. */
    for (guint i = totals->all->len; i-- > 0;) {
        Counted *known = totals->all->pdata[i];
        if (known->server == server && known->suite == suite && known->query == query)
            return known;
    }
    Counted *added = g_malloc0(totals->size);
    *added = (Counted){.server = server, .suite = suite, .query = query};
    g_ptr_array_add(totals->all, added);
    return added;
}

const Server *observed_server_of(const Observed *observed, const Step *step)
{
    ARRAY_FOREACH(const Server, server, observed->servers)
        if (text_equal(server->node->name, step->node))
            return server;
    return NULL;
}

gpointer totals_pass_query(Totals *totals, const Observed *observed, const Stretch *query)
{
    Counted *counted =
        totals_of(totals, observed_server_of(observed, query->step), query->step, query->query);
    counted->has_passed = TRUE;
    return counted;
}

/* A counter is better neither way until it is made primary, and is then a cost. */
static Metric *metric_for(const Observed *observed, const char *name, const char *unit)
{
    const Experiment *experiment = observed->job->experiment;
    Metric *metric = results_metric(observed->writer->results,
                                    (Metric){.name = name, .unit = unit, .better = BETTER_NEITHER});
    const Metric *declared = g_hash_table_lookup(experiment->metrics, metric->name);
    if (declared && declared->better)
        metric->better = declared->better;
    else if (g_ptr_array_find(experiment->primary, metric->name, NULL))
        metric->better = BETTER_LOWER;
    return metric;
}

static gboolean is_own_metric(const Step *step, const char *name)
{
    ARRAY_FOREACH(const Step, child, step->children)
        if (is_own_metric(child, name))
            return TRUE;
    return step->time_metric == name || step->value_metric == name;
}

static gboolean record_for_query(const Observed *observed, const Counted *counted, const char *name,
                                 const char *unit, double value)
{
    RunFolderWriter *writer = observed->writer;
    const char *prefix = counted->suite->name;
    name = prefix ? text_intern("%s_%s", prefix, name) : text_intern_string(name);
    /*
     * A run may have only so many figures, so a counter is dropped if it would crowd out the times.
     */
    guint parts = array_length(run_details(writer->run)->parts);
    guint most = (LIMIT_RUN_FIGURES - MIN(counted->suite->sql_files->len, LIMIT_RUN_FIGURES)) / 2;
    if (parts >= most || is_own_metric(observed->job->steps, name))
        return FALSE;
    if (parts + 1 == most)
        run_folder_add_note(writer, "There are too many queries to keep the counters of all.");
    Part part = {.metric = metric_for(observed, name, unit),
                 .node = text_intern_string(counted->server->label),
                 .labels = labels_with(NULL, "query", counted->query)};
    return results_add_figure(writer->results, writer->run,
                              (Figure){.metric = part.metric,
                                       .node = part.node,
                                       .value = value,
                                       .part = results_part(writer->results, writer->run, part)});
}

gboolean counted_record(const Observed *observed, const Counted *counted, const char *name,
                        const char *unit, double value)
{
    if (!observed->has_succeeded || !isfinite(value))
        return FALSE;
    if (counted->query)
        return counted->has_passed && record_for_query(observed, counted, name, unit, value);
    const char *node = counted->server ? counted->server->label : "";
    return run_folder_add_counter(observed->writer, name, unit, node, value) &&
           metric_for(observed, name, unit);
}
