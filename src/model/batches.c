#include "model/batches.h"

/*
 * Roughly the bytes of a Run with its details, its id, and its entries in the hash tables of an
 * importer.
 */
enum { RUN_BYTES = 300 };

static gsize weight_of(const Run *run)
{
    const RunDetails *details = run_details(run);
    gsize bytes = RUN_BYTES + run_figure_count(run) * sizeof(Figure) +
                  array_length(details->parts) * sizeof(Part);
    ARRAY_FOREACH(const Series, series, details->series)
        bytes += series->points->len * sizeof(Point);
    return bytes;
}

gboolean batch_is_full(Results *results)
{
    Batches *batches = results->batches;
    if (!batches)
        return FALSE;
    for (; batches->runs_weighed < results->runs->len; batches->runs_weighed++) {
        const Run *run = results->runs->pdata[batches->runs_weighed];
        batches->bytes += weight_of(run);
        batches->has_run_without_id |= !run_details(run)->uuid;
    }
    return batches->bytes > batches->most_bytes;
}

gboolean batch_has_only_identified_runs(const Results *results)
{
    return !results->batches->has_run_without_id;
}

gboolean batch_hand_over(Results *results, GError **error)
{
    Batches *batches = results->batches;
    if (!batches->take(results, batches->data, error))
        return FALSE;
    batches->runs_taken += results->runs->len;
    batches->bytes = 0;
    batches->runs_weighed = 0;
    batches->has_run_without_id = FALSE;
    results_drop_runs(results);
    return TRUE;
}

guint batches_count_runs(const Results *results)
{
    return results->runs->len + (results->batches ? results->batches->runs_taken : 0);
}
