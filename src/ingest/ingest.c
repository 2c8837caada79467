#include "ingest/ingest.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/companions.h"
#include "ingest/naming.h"
#include "ingest/pattern.h"
#include "ingest/run_folder.h"
#include "ingest/walk.h"

typedef struct {
    Results *results;
    const IngestOptions *options;
    Sink *sink;
    Pattern *pattern;
    const char *variant;      /* of the path being walked */
    GHashTable *named_places; /* from naming_place_files(), or NULL */
    GHashTable *sources_read; /* by name and context, and by hash and context */
    GHashTable *copies;       /* the sources whose runs are dropped */
    GPtrArray *skipped;
} Ingest;

/* Everything the user said that makes a file's runs other runs than they would be without it. */
static const char *describe_context(const Placement *place, const ImportOptions *options)
{
    const Labels *context = place->labels;
    context = labels_with(context, "=variant",
                          text_equal(place->variant, DEFAULT_VARIANT) ? NULL : place->variant);
    context = labels_with(context, "=node", text_is_empty(place->node) ? NULL : place->node);
    context = labels_with(context, "=machine", place->machine);
    context = labels_with(context, "=count", options->log_count);
    if (options->log_from)
        context = labels_with(context, "=interval",
                              text_intern("%s to %s", options->log_from, options->log_to));
    if (place->number || place->round)
        context = labels_with(context, "=run", text_intern("%d/%d", place->number, place->round));
    return labels_text(context);
}

static gboolean unrecognised(Reader *reader, const char *name, GError **error)
{
    if (!reader_check(reader, error))
        return FALSE;
    const char *why = reader_is_binary(reader)   ? "it is not text"
                      : !*reader_peek(reader, 1) ? "the file is empty"
                                                 : "no results in a known format";
    error_set(error, ERROR_UNRECOGNISED, "%s: %s", name, why);
    return error_hint(error,
                      "pgverdict reads pgbench's output, tables with a \"value\" column, and "
                      "bare numbers.");
}

const Source *ingest_stream(Sink *sink, Stream *stream, const Placement *place, gsize most_kept,
                            GError **error)
{
    const char *name = stream_name(stream);
    g_autoptr(SourceRecorder) recorder = source_recorder_new(most_kept);
    g_autoptr(Reader) reader = reader_new(stream, source_recorder_add, recorder);
    const Importer *importer = importer_recognise(reader, sink->options);
    if (!importer) {
        unrecognised(reader, name, error);
        return NULL;
    }
    Source *source = results_add_source(
        sink->results, (Source){name, importer->name, describe_context(place, sink->options)});
    sink_begin_source(sink, source, place);

    /* A failure to read cuts the text short, and so explains any complaint about the text. */
    g_autoptr(GError) complaint = NULL;
    gboolean parsed = importer->parse(reader, sink, &complaint);
    if (!(parsed ? reader_finish(reader, error) : reader_check(reader, error)))
        return NULL;
    if (!parsed) {
        g_propagate_error(error, g_steal_pointer(&complaint));
        return NULL;
    }
    if (sink->runs_seen == 0) {
        error_set(error, ERROR_UNRECOGNISED, "%s: no results in what looks like the %s format",
                  name, importer->name);
        return NULL;
    }
    source_recorder_finish(recorder, source);
    return source;
}

/* A copy would count its runs twice, and so claim more certainty than there is. */
static void check_for_copy(Ingest *ingest, const Source *source, Placement place)
{
    place.number = place.round = 0;
    const char *key =
        text_intern("%s\n%s", source->hash, describe_context(&place, &ingest->options->import));
    const Source *original = g_hash_table_lookup(ingest->sources_read, key);
    if (!original)
        g_hash_table_insert(ingest->sources_read, (gpointer)key, (gpointer)source);
    if (!original || source->size < SOURCE_TELLING_BYTES)
        return;
    if (original->context == source->context) {
        g_hash_table_add(ingest->copies, (gpointer)source);
        results_notice(ingest->results, "%s is a copy of %s; its runs count once", source->name,
                       original->name);
        return;
    }
    /* Their names say that they are separate runs, so they count, but not quietly. */
    ARRAY_FOREACH(Run, run, ingest->results->runs)
        if (run->origin.source == source)
            results_note_run(
                ingest->results, run,
                text_intern("%s is a copy of %s, so the interval is too narrow. Remove it.",
                            source->name, original->name));
}

static gboolean read_entry(Ingest *ingest, const WalkEntry *entry, GError **error)
{
    gsize most_kept = ingest->options->keeps_sources ? LIMIT_KEPT_SOURCE_BYTES : 0;
    if (entry->is_run_folder)
        return !g_hash_table_add(ingest->sources_read, (gpointer)entry->name) ||
               run_folder_read(ingest->sink, entry->name, most_kept, error);

    Placement place = ingest->options->place;
    const Placement *named = ingest->named_places && !ingest->variant
                                 ? g_hash_table_lookup(ingest->named_places, entry->name)
                                 : NULL;
    if (named) {
        place.variant = named->variant;
        place.number = named->number;
        place.labels = labels_merge(named->labels, place.labels);
    }
    if (ingest->variant)
        place.variant = g_intern_string(ingest->variant);
    if (ingest->pattern && !pattern_apply(ingest->pattern, entry->name, &place, error))
        return FALSE;
    if (!g_hash_table_add(
            ingest->sources_read,
            (gpointer)text_intern("%s\n%s", entry->name,
                                  describe_context(&place, &ingest->options->import))))
        return TRUE;

    const Source *source = ingest_stream(ingest->sink, entry->stream, &place, most_kept, error);
    if (source && !place.revision && !place.date && !place.commit)
        check_for_copy(ingest, source, place);
    return source != NULL;
}

static gboolean visit_entry(gpointer data, const WalkEntry *entry, GError **error)
{
    Ingest *ingest = data;
    g_autoptr(GError) failure = NULL;
    if (read_entry(ingest, entry, &failure))
        return TRUE;
    if (entry->was_named || failure->code != ERROR_UNRECOGNISED) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    g_ptr_array_add(ingest->skipped, (gpointer)entry->name);
    return TRUE;
}

static gboolean name_variants(Ingest *ingest, const IngestPath *paths, guint count, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        if (!paths[i].variant && !walk_list(paths[i].path, files, error))
            return FALSE;
    ingest->named_places = naming_place_files(files);
    return TRUE;
}

static gboolean is_original(const Run *run, gconstpointer copies)
{
    return !g_hash_table_contains((GHashTable *)copies, run->origin.source);
}

static gboolean read_all(Ingest *ingest, const IngestPath *paths, guint count, GError **error)
{
    const IngestOptions *options = ingest->options;
    if (options->pattern && !(ingest->pattern = pattern_new(options->pattern, error)))
        return FALSE;
    gboolean pattern_names = options->pattern && g_strrstr(options->pattern, "{variant");
    if (options->names_variants && !pattern_names && !name_variants(ingest, paths, count, error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        ingest->variant = paths[i].variant;
        if (!walk_path(paths[i].path, visit_entry, ingest, error))
            return FALSE;
    }
    if (!sink_finish(ingest->sink, error))
        return FALSE;
    if (g_hash_table_size(ingest->copies))
        results_filter(ingest->results, is_original, ingest->copies);
    companions_join(ingest->results, 0);

    g_autofree char *skipped = text_list(ingest->skipped, "and", 30);
    if (ingest->results->runs->len == 0) {
        error_input(error, "no results found in \"%s\"%s", paths[0].path,
                    count > 1 ? " or the other paths" : "");
        return *skipped ? error_detail(error, "Skipped %s.", skipped) : FALSE;
    }
    if (*skipped)
        results_notice(ingest->results, "skipped %u file%s that hold%s no results%s: %s",
                       ingest->skipped->len, text_plural(ingest->skipped->len),
                       ingest->skipped->len == 1 ? "s" : "",
                       options->pattern ? " for the pattern" : "", skipped);
    return TRUE;
}

gboolean ingest_paths(Results *results, const IngestPath *paths, guint count,
                      const IngestOptions *options, GError **error)
{
    g_autoptr(Sink) sink = sink_new(results, &options->import);
    g_autoptr(GHashTable) sources_read = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) skipped = g_ptr_array_new();
    Ingest ingest = {results,          options,           sink, .sources_read = sources_read,
                     .copies = copies, .skipped = skipped};
    gboolean done = read_all(&ingest, paths, count, error);
    g_clear_pointer(&ingest.pattern, pattern_free);
    g_clear_pointer(&ingest.named_places, g_hash_table_unref);
    return done;
}
