#include "importers/common/sink.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "importers/common/echoes.h"
#include "model/batches.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *key;
    const Variant *variant;
    const Labels *labels;
    const char *machine;
} JoinKey;

typedef struct {
    Run *run;
    const char *node, *reason;
    const Source *source;
} Unfinished;

typedef struct {
    Run *run;
    const Source *source;
    Placement place;
    gpointer state;
    SinkEmit emit;
    GDestroyNotify release;
} Deferred;

static void deferred_free(gpointer data)
{
    Deferred *deferred = data;
    deferred->release(deferred->state);
    g_free(deferred);
}

static guint join_key_hash(gconstpointer data)
{
    const JoinKey *key = data;
    guint place = g_direct_hash(key->variant) * 31 + g_direct_hash(key->machine);
    return (g_direct_hash(key->key) * 31 + place) * 31 + g_direct_hash(key->labels);
}

static gboolean join_key_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(JoinKey)) == 0;
}

Sink *sink_new(Results *results, const ImportOptions *options)
{
    Sink *sink = g_new(Sink, 1);
    *sink = (Sink){.results = results,
                   .options = options,
                   .headings = g_hash_table_new(NULL, NULL),
                   .runs_before = results->runs->len,
                   .text_before = text_kept_bytes(),
                   .bytes_before = run_memory_bytes(results->run_memory),
                   .untitled = g_ptr_array_new(),
                   .joined = g_hash_table_new_full(join_key_hash, join_key_equal, g_free, NULL),
                   .ids = text_pool_new(),
                   .placer = placer_new(results),
                   .unfinished = g_array_new(FALSE, FALSE, sizeof(Unfinished)),
                   .echoes = g_array_new(FALSE, FALSE, sizeof(Echo)),
                   .deferred = g_ptr_array_new_with_free_func(deferred_free)};
    return sink;
}

Sink *sink_new_trial(const Sink *sink)
{
    Sink *trial = sink_new(results_new_trial(sink->results), sink->options);
    trial->text_before = sink->text_before;
    trial->bytes_before = sink->bytes_before;
    sink_begin_source(trial, sink->source,
                      &(Placement){.is_trial = TRUE, .case_is_declared = TRUE});
    return trial;
}

void sink_free(Sink *sink)
{
    g_ptr_array_unref(sink->untitled);
    g_hash_table_unref(sink->headings);
    g_hash_table_unref(sink->joined);
    text_pool_free(sink->ids);
    placer_free(sink->placer);
    g_array_unref(sink->unfinished);
    g_ptr_array_unref(sink->deferred);
    g_array_unref(sink->echoes);
    g_free(sink);
}

void sink_begin_source(Sink *sink, const Source *source, const Placement *place)
{
    sink->source = source;
    sink->place = *place;
    sink->place.node = text_intern_string(place->node ? place->node : "");
    sink->runs_seen = 0;
    g_array_set_size(sink->echoes, 0);
}

gboolean sink_find_labels(Sink *sink, const char *text, GError **error)
{
    if (!echoes_find(sink->echoes, text, sink->options->label_regexes, error))
        return FALSE;
    if (sink->echoes->len == 0)
        results_notice(sink->results, "%s: no line matches --label-regex", sink->source->name);
    return TRUE;
}

/* Places the run at LINE as the last echo before it says, and returns that echo's labels. */
static const Labels *follow_echoes(Sink *sink, int line)
{
    const Echo *echo = sink->echoes->len ? echoes_last_before(sink->echoes, line) : NULL;
    if (!echo)
        return NULL;
    if (echo->variant)
        sink->place.variant = echo->variant;
    if (echo->node)
        sink->place.node = echo->node;
    return echo->labels;
}

static void place_run(Sink *sink, Run *run)
{
    const Placement *place = &sink->place;
    run->round = place->round;
    run->number = place->number;
    if (place->machine)
        run->machine = results_machine(sink->results, place->machine);
    if (place->session)
        results_edit_run(sink->results, run)->session = place->session;
}

static Run *add_run(Sink *sink, Variant *variant, const Labels *labels, int line)
{
    Run *run = results_add_run(sink->results, variant, labels, (Origin){sink->source, line});
    place_run(sink, run);
    return run;
}

gboolean sink_check_size(const Sink *sink, int line, GError **error)
{
    if (sink->results->runs->len > sink->runs_before + LIMIT_IMPORT_RUNS)
        return sink_error(sink, error, line, "one import may hold at most %d runs",
                          LIMIT_IMPORT_RUNS);
    if (sink->results->machines->len > LIMIT_MACHINES)
        return sink_error(sink, error, line, "there may be at most %d machines", LIMIT_MACHINES);
    if (run_memory_bytes(sink->results->run_memory) > sink->bytes_before + LIMIT_IMPORT_BYTES)
        return sink_error(sink, error, line, "the runs of one import may take at most %d MiB",
                          LIMIT_IMPORT_BYTES / MEBIBYTE);
    if (text_kept_bytes() - sink->text_before > LIMIT_KEPT_TEXT_BYTES)
        return sink_error(sink, error, line, "the names and labels take more than %d MiB",
                          LIMIT_KEPT_TEXT_BYTES / MEBIBYTE);
    return TRUE;
}

const char *sink_id_key(Sink *sink, const char *id)
{
    return text_pool_keep(sink->ids, id);
}

void sink_allow_batches(Sink *sink)
{
    if (!sink->has_one_source || !sink->recorder || !sink->results->batches)
        return;
    /* The store knows runs without an id by the hash of their source. */
    source_recorder_finish(sink->recorder, (Source *)sink->source);
    sink->batches_any_run = TRUE;
}

gboolean sink_make_room(Sink *sink, GError **error)
{
    Results *results = sink->results;
    if (sink->unfinished->len || sink->deferred->len || !batch_is_full(results))
        return TRUE;
    if (!sink->batches_any_run && !batch_has_only_identified_runs(results))
        return TRUE;
    g_hash_table_remove_all(sink->joined);
    text_pool_free(sink->ids);
    sink->ids = text_pool_new();
    sink->runs_before = sink->figures_seen = sink->bytes_before = 0;
    return batch_hand_over(results, error);
}

/* The run that the place's `join_key` names, which is a new one the first time. */
static Run *joined_run(Sink *sink, Variant *variant, const Labels *labels, int line)
{
    JoinKey key = {.key = sink->place.join_key,
                   .variant = variant,
                   .labels = labels,
                   .machine = sink->place.machine};
    Run *run = g_hash_table_lookup(sink->joined, &key);
    if (run) {
        results_add_origin(sink->results, run, (Origin){sink->source, line});
        return run;
    }
    run = add_run(sink, variant, labels, line);
    g_hash_table_insert(sink->joined, g_memdup2(&key, sizeof key), run);
    return run;
}

Run *sink_run(Sink *sink, int line, const Labels *labels, const Labels *parameters, GError **error)
{
    const Placement *place = &sink->place;
    Run *run = place->run;
    if (run) {
        results_add_origin(sink->results, run, (Origin){sink->source, line});
    } else {
        labels = labels_merge(labels, follow_echoes(sink, line));
        Variant *variant = placer_variant(sink->placer, place, (Origin){sink->source, line}, error);
        if (!variant)
            return NULL;
        labels = labels_merge(labels, place->labels);
        if (!place->case_is_declared)
            labels = labels_merge(parameters, labels);
        run = (place->join_key ? joined_run : add_run)(sink, variant, labels, line);
    }
    if (!sink_check_size(sink, line, error))
        return NULL;
    sink->runs_seen++;
    if (parameters && !place->metric_prefix)
        results_set_facts(sink->results, run, place->node, FACTS_PARAMETERS, parameters);
    return run;
}

static gboolean count_figure(Sink *sink, int line, GError **error)
{
    if (++sink->figures_seen > LIMIT_IMPORT_FIGURES)
        return sink_error(sink, error, line, "one import may hold at most %d figures",
                          LIMIT_IMPORT_FIGURES);
    return TRUE;
}

gboolean sink_adopt_run(Sink *sink, Run *run, GError **error)
{
    g_assert(!run->details && !sink->place.join_key && !sink->place.run);
    run->variant =
        placer_variant(sink->placer, &sink->place, (Origin){sink->source, run->origin.line}, error);
    run->labels = labels_merge(run->labels, sink->place.labels);
    if (!run->variant)
        return FALSE;
    g_ptr_array_add(sink->results->runs, run);
    place_run(sink, run);
    sink->runs_seen++;
    for (Figure *figure = run->figures; figure; figure = figure->next) {
        figure->node = sink->place.node;
        if (!count_figure(sink, figure->line, error))
            return FALSE;
    }
    return sink_check_size(sink, run->origin.line, error);
}

/*
 * Runs without a title go in a plain list, since most imports have no title at all and then need no
 * hash table.
 */
void sink_headings(Sink *sink, Run *run, const Labels *titles)
{
    if (titles || sink->place.join_key)
        g_hash_table_insert(
            sink->headings, run,
            (gpointer)labels_merge(g_hash_table_lookup(sink->headings, run), titles));
    else
        g_ptr_array_add(sink->untitled, run);
}

const Metric *sink_metric(Sink *sink, Metric metric)
{
    if (sink->place.metric_prefix)
        metric.name = text_intern("%s_%s", sink->place.metric_prefix, metric.name);
    if (sink->place.is_incidental)
        metric.primary = FALSE;
    return results_metric(sink->results, metric);
}

/* PART is as in a Figure. */
static gboolean add_figure(Sink *sink, Run *run, const Metric *metric, double value, int line,
                           guint part, GError **error)
{
    const char *node = sink->place.node;
    if (!isfinite(value))
        return sink_error(sink, error, line, "the figure for \"%s\" is out of range", metric->name);
    if (!count_figure(sink, line, error))
        return FALSE;
    if (run->figures && run_figure_count(run) >= LIMIT_RUN_FIGURES)
        return sink_error(sink, error, line, "a run may have at most %d figures",
                          LIMIT_RUN_FIGURES);
    Figure figure = {.metric = metric,
                     .node = node,
                     .source = sink->source,
                     .value = value,
                     .line = line,
                     .part = part};
    if (results_add_figure(sink->results, run, figure))
        return TRUE;
    const Figure *first = run_figure(run, metric->name, node);
    sink_error(sink, error, line, "metric \"%s\" is recorded twice for one run", metric->name);
    error_detail(error, "The first is at %s:%d.", first->source->name, first->line);
    if (sink->place.run)
        return FALSE;
    return error_hint(error,
                      "Figures with the same variant, labels and run number are one run. "
                      "Tell these apart by node or by a label, or leave out the run number.");
}

gboolean sink_figure(Sink *sink, Run *run, const Metric *metric, double value, int line,
                     GError **error)
{
    return add_figure(sink, run, metric, value, line, 0, error);
}

gboolean sink_part(Sink *sink, Run *run, Part part, double value, int line, GError **error)
{
    LABELS_FOREACH(label, part.labels)
        if (labels_get(run->labels, label.key))
            return sink_error(sink, error, line,
                              "\"%s\" is a label of both the run and its figures", label.key);
    guint before = array_length(run_details(run)->parts);
    if (before >= LIMIT_RUN_FIGURES)
        return sink_error(sink, error, line, "a run may have at most %d figures",
                          LIMIT_RUN_FIGURES);
    part.node = sink->place.node;
    guint place = results_part(sink->results, run, part);
    if (place <= before)
        return sink_error(sink, error, line, "metric \"%s\" with %s is recorded twice for one run",
                          part.metric->name, text_excerpt(labels_text(part.labels)).text);
    if (isnan(value))
        return TRUE;
    return add_figure(sink, run, part.metric, value, line, place, error);
}

void sink_series(Sink *sink, Run *run, const Metric *metric, const GArray *points)
{
    if (points->len == 0)
        return;
    Series *series = results_series(sink->results, run, metric, sink->place.node, sink->source);
    if (series->points->len > 0)
        return;
    g_array_append_vals(series->points, points->data, points->len);
    sink->results->run_memory->bytes_outside += series_bytes(series);
}

void sink_variant_facts(Sink *sink, Run *run, const Labels *facts)
{
    if (sink->place.is_trial)
        results_set_facts(sink->results, run, sink->place.node, FACTS_OF_VARIANT, facts);
    else
        run->variant->facts = labels_merge(facts, run->variant->facts);
}

void sink_fail(Sink *sink, Run *run, const char *reason)
{
    RunDetails *details = results_edit_run(sink->results, run);
    if (!details->failure)
        details->failure = run->origin.source == sink->source || sink->place.run
                               ? text_intern_string(reason)
                               : text_intern("%s (in %s)", reason, sink->source->name);
}

void sink_unfinished(Sink *sink, Run *run, const char *reason)
{
    Unfinished unfinished = {.run = run,
                             .node = sink->place.node,
                             .reason = text_intern_string(reason),
                             .source = sink->source};
    g_array_append_val(sink->unfinished, unfinished);
}

void sink_defer(Sink *sink, Run *run, gpointer state, SinkEmit emit, GDestroyNotify release)
{
    Deferred deferred = {.run = run,
                         .source = sink->source,
                         .place = sink->place,
                         .state = state,
                         .emit = emit,
                         .release = release};
    g_ptr_array_add(sink->deferred, g_memdup2(&deferred, sizeof deferred));
}

gpointer sink_pending(const Sink *sink, const Run *run)
{
    ARRAY_FOREACH(const Deferred, deferred, sink->deferred)
        if (deferred->run == run && deferred->place.node == sink->place.node &&
            deferred->place.metric_prefix == sink->place.metric_prefix)
            return deferred->state;
    return NULL;
}

gboolean sink_finish(Sink *sink, GError **error)
{
    if (g_hash_table_size(sink->headings))
        ARRAY_FOREACH(Run, run, sink->untitled)
            g_hash_table_insert(sink->headings, run, NULL);
    for (guint i = 0; i < sink->unfinished->len; i++) {
        const Unfinished *unfinished = &g_array_index(sink->unfinished, Unfinished, i);
        gboolean finished_elsewhere = FALSE;
        FIGURES_FOREACH(figure, unfinished->run)
            finished_elsewhere |= figure->node == unfinished->node && figure->metric->primary;
        sink->source = unfinished->source;
        if (!finished_elsewhere)
            sink_fail(sink, unfinished->run, unfinished->reason);
    }
    g_array_set_size(sink->unfinished, 0);

    /*
     * Deferred figures come last. A -l log has figures even if its pgbench was killed, and they
     * must not make that run look finished.
     */
    gboolean is_ok = TRUE;
    ARRAY_FOREACH(const Deferred, deferred, sink->deferred) {
        sink->source = deferred->source;
        sink->place = deferred->place;
        if (is_ok)
            is_ok = deferred->emit(deferred->state, sink, deferred->run, error);
    }
    g_ptr_array_set_size(sink->deferred, 0);
    return is_ok;
}

void sink_note(Sink *sink, Run *run, const char *note)
{
    results_note_run(sink->results, run, note);
}

gboolean sink_error(const Sink *sink, GError **error, int line, const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    return error_at(error, sink->source->name, line, "%s", message);
}
