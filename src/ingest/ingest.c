#include "ingest/ingest.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "ingest/companions.h"
#include "ingest/executions.h"
#include "ingest/file_headings.h"
#include "ingest/joined_logs.h"
#include "ingest/naming.h"
#include "ingest/one_file.h"
#include "ingest/pattern.h"
#include "ingest/run_folder.h"
#include "ingest/thread_files.h"
#include "model/batches.h"

#include <string.h>

typedef struct {
    Results *results;
    const IngestOptions *options;
    Sink *sink;
    Pattern *pattern;
    gboolean has_one_path;
    const char *variant;      /* of the path being walked */
    GHashTable *named_places; /* from naming_place_files(), or NULL */
    GHashTable *sources_read; /* by name and context, and by hash and context */
    GHashTable *copies;       /* the sources whose runs are dropped */
    GPtrArray *skipped;
    gboolean skipped_long_file; /* one that was not searched to its end */
    GPtrArray *run_folders;     /* read last, once it is known which executions they hold */
    Walker *walker;
    GPtrArray *listed;   /* the names that variants are named after */
    GHashTable *logs;    /* the PREFIX.PID of each pgbench -l log */
    GHashTable *threads; /* the names of their files, by plain name and context */
} Ingest;

/* A copy would count its runs twice, and so claim more certainty than there is. */
static void check_for_copy(Ingest *ingest, const Source *source, Placement place)
{
    place.number = place.round = 0;
    g_autofree char *key =
        g_strdup_printf("%s\n%s", source->hash, ingest_context(&place, &ingest->options->import));
    const Source *original = g_hash_table_lookup(ingest->sources_read, key);
    if (!original)
        g_hash_table_insert(ingest->sources_read, g_steal_pointer(&key), (gpointer)source);
    if (!original || source->size < SOURCE_TELLING_BYTES)
        return;
    g_hash_table_add(ingest->copies, (gpointer)source);
    results_notice(ingest->results, "%s is a copy of %s; its runs count once", source->name,
                   original->name);
}

/*
 * The -l logs of all the threads of a run must be placed alike, so the pattern is first tried on
 * the part of the name that they share.
 */
static gboolean apply_pattern_to_log(const Ingest *ingest, const ThreadFile *log, Placement *place,
                                     GError **error)
{
    g_autofree char *last_part = g_path_get_basename(ingest->options->pattern);
    const char *names[] = {strchr(last_part, '.') ? log->run : log->prefix, log->prefix, log->run};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Placement tried = *place;
        if (pattern_apply(ingest->pattern, names[i], &tried, NULL)) {
            *place = tried;
            return TRUE;
        }
    }
    return pattern_apply(ingest->pattern, log->thread, place, error);
}

/* LOG is NULL unless the file called NAME is a thread's -l log. */
static gboolean place_file(const Ingest *ingest, const char *name, const ThreadFile *log,
                           Placement *place, GError **error)
{
    const Placement *named =
        ingest->named_places && !ingest->variant
            ? g_hash_table_lookup(ingest->named_places, log ? log->prefix : name)
            : NULL;
    if (named) {
        place->variant = named->variant;
        place->variant_is_guessed = TRUE;
        place->number = named->number;
        place->labels = labels_merge(named->labels, place->labels);
    }
    if (ingest->variant)
        place->variant = text_intern_string(ingest->variant);
    if (log)
        place->join_key = log->run;
    if (!ingest->pattern)
        return TRUE;
    return log ? apply_pattern_to_log(ingest, log, place, error)
               : pattern_apply(ingest->pattern, name, place, error);
}

/* A log beside its compressed copy would double the run's rate. */
static gboolean is_new_thread(Ingest *ingest, const char *name, const ThreadFile *log,
                              const char *context)
{
    g_autofree char *key = g_strdup_printf("%s\n%s", log->thread, context);
    const char *first = g_hash_table_lookup(ingest->threads, key);
    if (first)
        results_notice(ingest->results, "%s is left out, since %s is the same thread's log", name,
                       first);
    else
        g_hash_table_insert(ingest->threads, g_steal_pointer(&key), (gpointer)name);
    return !first;
}

static gboolean read_entry(Ingest *ingest, const WalkEntry *entry, GError **error)
{
    gsize most_kept = ingest->options->keeps_sources ? LIMIT_KEPT_SOURCE_BYTES : 0;
    if (entry->is_run_folder) {
        if (!g_hash_table_add(ingest->sources_read, g_strdup(entry->name)))
            return TRUE;
        return run_folder_read(ingest->sink, entry->name, entry->members, most_kept, error);
    }

    Placement place = ingest->options->place;
    ThreadFile log;
    gboolean is_log = thread_file_recognise(entry->stream, ingest->logs, &log);
    if (!place_file(ingest, entry->name, is_log ? &log : NULL, &place, error))
        return FALSE;
    const char *context = ingest_context(&place, &ingest->options->import);
    if (!g_hash_table_add(ingest->sources_read, g_strconcat(entry->name, "\n", context, NULL)))
        return TRUE;
    if (is_log && !is_new_thread(ingest, entry->name, &log, context))
        return TRUE;

    ingest->sink->has_one_source = ingest->has_one_path && entry->was_named;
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
    ingest->skipped_long_file |= strstr(failure->message, ingest_search_limits()) != NULL;
    g_ptr_array_add(ingest->skipped, (gpointer)entry->name);
    return TRUE;
}

static gboolean visit_or_defer(gpointer data, const WalkEntry *entry, GError **error)
{
    if (!entry->is_run_folder)
        return visit_entry(data, entry, error);
    g_ptr_array_add(((Ingest *)data)->run_folders, g_memdup2(entry, sizeof *entry));
    return TRUE;
}

/* A damaged folder does not stop the import: the others may be all that is left of a database. */
static gboolean read_run_folders(Ingest *ingest, GError **error)
{
    Results *results = ingest->results;
    executions_drop_superseded(ingest->run_folders, results);
    g_autoptr(GError) first_fault = NULL;
    gboolean has_read = FALSE;
    ARRAY_FOREACH(const WalkEntry, folder, ingest->run_folders) {
        guint runs = results->runs->len, revisions = results->revisions->len;
        g_autoptr(GError) fault = NULL;
        if (visit_entry(ingest, folder, &fault)) {
            has_read = TRUE;
            continue;
        }
        if (fault->code == ERROR_CONFLICT) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return FALSE;
        }
        g_ptr_array_set_size(results->runs, (int)MIN(runs, results->runs->len));
        for (guint i = revisions; i < results->revisions->len; i++)
            g_ptr_array_set_size(((Revision *)results->revisions->pdata[i])->variants, 0);
        results_notice(results, "a run is left out: %s", fault->message);
        if (!first_fault)
            first_fault = g_steal_pointer(&fault);
    }
    if (has_read || !first_fault)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&first_fault));
    return FALSE;
}

static gboolean list_entry(gpointer data, const WalkEntry *entry, GError **error G_GNUC_UNUSED)
{
    Ingest *ingest = data;
    ThreadFile log;
    gboolean is_log = entry->stream && thread_file_recognise(entry->stream, ingest->logs, &log);
    g_ptr_array_add(ingest->listed, (gpointer)(is_log ? log.prefix : entry->name));
    return TRUE;
}

static gboolean name_variants(Ingest *ingest, const IngestPath *paths, guint count, GError **error)
{
    for (guint i = 0; i < count; i++)
        if (!paths[i].variant &&
            !walk_path(ingest->walker, paths[i].path, WALK_LISTING, list_entry, ingest, error))
            return FALSE;
    ingest->named_places = naming_place_files(ingest->listed);
    return TRUE;
}

static gboolean is_original(const Run *run, gconstpointer copies)
{
    return !g_hash_table_contains((GHashTable *)copies, run->origin.source);
}

static gboolean read_all(Ingest *ingest, const IngestPath *paths, guint count, GError **error)
{
    const IngestOptions *options = ingest->options;
    ingest->pattern = options->pattern ? pattern_new(options->pattern, error) : NULL;
    if (options->pattern && !ingest->pattern)
        return FALSE;
    gboolean pattern_names = options->pattern && g_strrstr(options->pattern, "{variant");
    if (options->names_variants && !pattern_names && !name_variants(ingest, paths, count, error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        ingest->variant = paths[i].variant;
        if (!walk_path(ingest->walker, paths[i].path, WALK_READING, visit_or_defer, ingest, error))
            return FALSE;
    }
    if (!read_run_folders(ingest, error) || !sink_finish(ingest->sink, error))
        return FALSE;
    if (g_hash_table_size(ingest->copies))
        results_filter(ingest->results, is_original, ingest->copies);
    joined_logs_drop(ingest->results);
    companions_join(ingest->results);
    file_headings_label(ingest->results, ingest->sink->headings);

    g_autofree char *skipped = text_list(ingest->skipped, "and", 30);
    g_autofree char *hint = g_strconcat("\nhint: ", ingest_search_limits(), NULL);
    const char *limits = ingest->skipped_long_file ? hint : "";
    if (batches_count_runs(ingest->results) == 0) {
        error_input(error, "no results found in \"%s\"%s", paths[0].path,
                    count > 1 ? " or the other paths" : "");
        if (*skipped)
            error_detail(error, "Skipped %s.%s", skipped, limits);
        return FALSE;
    }
    if (*skipped)
        results_notice(ingest->results, "skipped %u file%s that hold%s no results%s: %s%s",
                       ingest->skipped->len, text_plural(ingest->skipped->len),
                       ingest->skipped->len == 1 ? "s" : "",
                       options->pattern ? " for the pattern" : "", skipped, limits);
    return TRUE;
}

gboolean ingest_paths(Results *results, const IngestPath *paths, guint count,
                      const IngestOptions *options, GError **error)
{
    g_autoptr(Sink) sink = sink_new(results, &options->import);
    g_autoptr(GHashTable) sources_read = text_table_new();
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) skipped = g_ptr_array_new();
    g_autoptr(GPtrArray) run_folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Walker) walker = walker_new(options->progress);
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    g_autoptr(GHashTable) logs = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) threads = text_table_new();
    Ingest ingest = {.results = results,
                     .options = options,
                     .sink = sink,
                     .has_one_path = count == 1,
                     .sources_read = sources_read,
                     .copies = copies,
                     .skipped = skipped,
                     .run_folders = run_folders,
                     .walker = walker,
                     .listed = listed,
                     .logs = logs,
                     .threads = threads};
    gboolean done = read_all(&ingest, paths, count, error);
    g_clear_pointer(&ingest.pattern, pattern_free);
    g_clear_pointer(&ingest.named_places, g_hash_table_unref);
    return done;
}
