#include "ingest/companions.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    Results *results;
    GHashTable *by_source; /* the runs that start in each */
    GHashTable *dropped;
} Joiner;

static const char *without_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, '/') ? text_intern_span(name, dot - name) : name;
}

static gboolean is_error_output(const Source *source)
{
    return text_equal(source->format, "pgbench") &&
           (g_str_has_suffix(source->name, ".err") || g_str_has_suffix(source->name, ".stderr"));
}

static gboolean was_aborted(const Run *run)
{
    return run_details(run)->failure && text_after(run_details(run)->failure, "pgbench: ");
}

/* Gives INTO what only FROM has. */
static void absorb(Joiner *joiner, Run *into, const Run *from)
{
    Results *results = joiner->results;
    const Origin *origin;
    for (guint i = 0; (origin = run_origin(from, i)); i++)
        results_add_origin(results, into, *origin);
    FIGURES_FOREACH(figure, from)
        results_add_figure(results, into, *figure);
    ARRAY_FOREACH(const Series, series, run_details(from)->series) {
        Series *own = results_series(results, into, series->metric, series->node, series->source);
        if (own->points->len == 0)
            g_array_append_vals(own->points, series->points->data, series->points->len);
    }
    g_hash_table_add(joiner->dropped, (gpointer)from);
}

static void join_error_output(Joiner *joiner, const GPtrArray *outputs, const GPtrArray *errors)
{
    ARRAY_FOREACH(const Run, from, errors) {
        if (from->figures)
            continue;
        if (outputs->len == errors->len) {
            Run *into = outputs->pdata[from_index];
            absorb(joiner, into, from);
            if (was_aborted(from))
                results_edit_run(joiner->results, into)->failure = run_details(from)->failure;
        } else if (was_aborted(from)) {
            ARRAY_FOREACH(Run, run, outputs)
                results_note_run(
                    joiner->results, run,
                    text_intern("%s tells of an aborted run, which may be one of these. Capture "
                                "stdout and stderr together.",
                                from->origin.source->name));
        }
    }
}

static void join_streams(Joiner *joiner)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new(NULL, NULL); /* by name without extension */
    ARRAY_FOREACH(Source, source, joiner->results->sources)
        if (text_equal(source->format, "pgbench") && !is_error_output(source))
            g_hash_table_insert(outputs, (gpointer)without_extension(source->name),
                                g_hash_table_lookup(joiner->by_source, source));
    ARRAY_FOREACH(const Source, source, joiner->results->sources) {
        const GPtrArray *errors =
            is_error_output(source) ? g_hash_table_lookup(joiner->by_source, source) : NULL;
        const GPtrArray *runs =
            errors ? g_hash_table_lookup(outputs, without_extension(source->name)) : NULL;
        if (runs)
            join_error_output(joiner, runs, errors);
    }
}

/* As when a log was copied while it was still growing. */
static void drop_repeats(Joiner *joiner, guint first_run)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Run, run, joiner->results->runs) {
        const char *signature = run_index >= first_run ? run_signature(run) : NULL;
        const Run *twin = signature ? g_hash_table_lookup(seen, signature) : NULL;
        if (twin && twin->variant == run->variant) {
            g_hash_table_add(joiner->dropped, run);
            results_notice(joiner->results, "%s repeats runs of %s, which count once",
                           run->origin.source->name, twin->origin.source->name);
        } else if (signature) {
            g_hash_table_insert(seen, (gpointer)signature, run);
        }
    }
}

static gboolean is_kept(const Run *run, gconstpointer dropped)
{
    return !g_hash_table_contains((GHashTable *)dropped, run);
}

void companions_join(Results *results, guint first_run)
{
    g_autoptr(GHashTable) by_source =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    Joiner joiner = {results, by_source, dropped};
    ARRAY_FOREACH(Run, run, results->runs) {
        const Source *source = run->origin.source;
        if (run_index < first_run || !source || !text_after(source->format, "pgbench"))
            continue;
        GPtrArray *runs = g_hash_table_lookup(by_source, source);
        if (!runs)
            g_hash_table_insert(by_source, (gpointer)source, runs = g_ptr_array_new());
        g_ptr_array_add(runs, run);
    }
    if (g_hash_table_size(by_source) == 0)
        return;
    join_streams(&joiner);
    drop_repeats(&joiner, first_run);
    results_filter(results, is_kept, dropped);
}
