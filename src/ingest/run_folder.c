#include "ingest/run_folder.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "ingest/one_file.h"
#include "model/facts.h"
#include "model/interchange.h"
#include "model/manifest.h"
#include "stats/sample.h"

#include <string.h>

typedef struct {
    Sink *sink;
    const char *folder;
    GHashTable *members;
    Run *run;
    gsize most_kept;
} RunFolder;

static Stream *open_member(const RunFolder *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder->folder, name, NULL),
                    *relative = file_relative_name(path);
    const GString *held = folder->members ? g_hash_table_lookup(folder->members, path) : NULL;
    /* A manifest may be someone else's, and must not lead to files outside its folder. */
    if (strchr(name, '/') || (folder->members && !held) ||
        g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        error_at(error, folder->folder, 0,
                 "the manifest names \"%s\", which is not a file in the run's folder",
                 text_excerpt(name).text);
        return NULL;
    }
    if (held)
        return stream_open_memory(relative, held->str, held->len);
    return stream_open_file(path, relative, error);
}

static const Source *keep_source(const RunFolder *folder, Stream *stream, const char *format)
{
    g_autoptr(SourceRecorder) recorder = source_recorder_new(folder->most_kept);
    g_autoptr(Reader) reader = reader_new(stream, source_recorder_add, recorder);
    reader_finish(reader, NULL);
    Source *source = results_add_source(folder->sink->results,
                                        (Source){.name = stream_name(stream), .format = format});
    source_recorder_finish(recorder, source);
    return source;
}

static void keep_unread(const RunFolder *folder, Stream *stream)
{
    results_add_origin(folder->sink->results, folder->run,
                       (Origin){keep_source(folder, stream, "attachment"), 1});
}

/* The median of a figure over those of RUNS that are of the same case as the one that has it. */
static double median_of_case(const GPtrArray *runs, const Run *run, const Figure *figure)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    ARRAY_FOREACH(const Run, other, runs) {
        if (other->labels != run->labels)
            continue;
        FIGURES_FOREACH(same, other)
            if (same->metric->name == figure->metric->name && same->node == figure->node &&
                run_figure_labels(other, same) == run_figure_labels(run, figure))
                g_array_append_val(values, same->value);
    }
    return sample_median_unsorted((const double *)(gpointer)values->data, values->len);
}

/*
 * A command may print many results, but it ran once. So repetitions within it are summed up by
 * their median, and several benchmarks become several metrics.
 */
static gboolean fold_runs(const RunFolder *folder, const GPtrArray *runs, GError **error)
{
    Sink *sink = folder->sink;
    const Labels *shared = ((const Run *)runs->pdata[0])->labels;
    ARRAY_FOREACH(const Run, run, runs)
        shared = labels_common(shared, run->labels);
    g_autoptr(GHashTable) done = text_table_new();
    ARRAY_FOREACH(const Run, run, runs) {
        if (run_details(run)->failure)
            sink_fail(sink, folder->run, run_details(run)->failure);
        ARRAY_FOREACH(const Series, series, run_details(run)->series)
            sink_series(sink, folder->run, series->metric, series->points);
        FIGURES_FOREACH(figure, run) {
            const char *own = labels_text(
                labels_merge(labels_except(run->labels, shared), run_figure_labels(run, figure)));
            Metric metric = *figure->metric;
            metric.name = *own ? text_intern("%s (%s)", metric.name, own) : metric.name;
            sink->place.node = figure->node;
            if (g_hash_table_add(done, g_strjoin(" ", figure->node, metric.name, NULL)) &&
                !sink_figure(sink, folder->run, results_metric(sink->results, metric),
                             median_of_case(runs, run, figure), figure->line, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* Output in no known format is only kept. So is a lone number, which could be anything. */
static gboolean read_command_output(const RunFolder *folder, const char *name, Placement place,
                                    GError **error)
{
    Results *results = folder->sink->results;
    const Revision *revision = folder->run->variant->revision;
    place = (Placement){.experiment = revision->experiment,
                        .revision = revision->name,
                        .variant = folder->run->variant->name,
                        .node = place.node,
                        .metric_prefix = place.metric_prefix,
                        .is_one_program = TRUE};
    guint before = results->runs->len;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Stream) stream = open_member(folder, name, error);
    const Source *source =
        stream ? ingest_stream(folder->sink, stream, &place, folder->most_kept, &failure) : NULL;
    gboolean is_read = source && sink_finish(folder->sink, &failure);

    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    while (results->runs->len > before)
        g_ptr_array_add(runs, g_ptr_array_remove_index(results->runs, before));
    if (is_read && !text_equal(source->format, "numbers")) {
        results_add_origin(results, folder->run, (Origin){source, 1});
        return fold_runs(folder, runs, error);
    }
    if (failure && failure->code != ERROR_UNRECOGNISED)
        sink_note(folder->sink, folder->run,
                  text_intern("A command's output was not imported: %.*s.",
                              (int)strcspn(failure->message, "\n"), failure->message));
    g_autoptr(Stream) again = stream ? open_member(folder, name, error) : NULL;
    if (again)
        keep_unread(folder, again);
    return again != NULL;
}

static gboolean read_file(const RunFolder *folder, const json_t *entry, GError **error)
{
    const char *name = json_get_text(entry, "name"), *role = json_get_text(entry, "role");
    Placement place = {.node = json_get_text(entry, "node"),
                       .run = folder->run,
                       .metric_prefix = json_get_text(entry, "prefix")};
    if (text_equal(role, "command") && name)
        return read_command_output(folder, name, place, error);
    g_autoptr(Stream) stream = open_member(folder, name ? name : "/", error);
    if (stream && text_equal(role, "attachment"))
        keep_unread(folder, stream);
    else if (stream)
        return ingest_stream(folder->sink, stream, &place, folder->most_kept, error) != NULL;
    return stream != NULL;
}

/* The harness adds counters to any run, so they do not show that it measured something. */
static gboolean has_primary_figure(const Run *run)
{
    FIGURES_FOREACH(figure, run)
        if (revision_is_primary(run->variant->revision, figure->metric))
            return TRUE;
    /*
     * A run whose queries all failed has no figure, but each query has its own error, so the run
     * does not fail.
     */
    return run_details(run)->parts != NULL;
}

static Run *read_manifest(const RunFolder *folder, json_t *manifest, GError **error)
{
    Results *results = folder->sink->results;
    g_autoptr(Stream) stream = open_member(folder, MANIFEST_NAME, error);
    if (!stream || !sink_finish(folder->sink, error))
        return NULL;
    guint before = results->runs->len;
    if (json_object_get(manifest, INTERCHANGE_REST_KEY)) {
        if (!manifest_complete(manifest, folder->folder, folder->members, error) ||
            !interchange_read(results, manifest, keep_source(folder, stream, "pgverdict"), error))
            return NULL;
    } else if (!ingest_stream(folder->sink, stream, &(Placement){0}, folder->most_kept, error)) {
        /*
         * A manifest without that key is of release 1.0.0, or is damaged; the importer says where.
         */
        return NULL;
    }
    if (results->runs->len > before)
        return results->runs->pdata[results->runs->len - 1];
    error_at(error, stream_name(stream), 0, "the manifest has no run");
    return NULL;
}

gboolean run_folder_read(Sink *sink, const char *path, GHashTable *members, gsize most_kept,
                         GError **error)
{
    RunFolder folder = {.sink = sink, .folder = path, .members = members, .most_kept = most_kept};
    g_autoptr(json_t) manifest = manifest_load(path, members);
    folder.run = read_manifest(&folder, manifest, error);
    if (!folder.run)
        return FALSE;
    JSON_FOREACH(entry, json_object_get(manifest, "files")) {
        g_autoptr(GError) failure = NULL;
        if (read_file(&folder, entry, &failure))
            continue;
        g_assert(failure);
        sink_fail(sink, folder.run, failure->message);
    }
    if (!sink_finish(sink, error))
        return FALSE;
    RunDetails *details = results_edit_run(sink->results, folder.run);
    if (!details->failure && json_is_true(json_object_get(manifest, "needs_figure")) &&
        !has_primary_figure(folder.run))
        details->failure = text_intern_string(RUN_FOLDER_NO_FIGURE);
    return TRUE;
}
