#include "store/sources.h"

#include "base/error.h"
#include "base/text.h"

typedef struct {
    gint64 id;
    Source source;
} StoredSource;

struct Sources {
    Store *store;
    gint64 revision_id;
    RewritePolicy policy;
    GHashTable *incoming; /* by Source */
    GHashTable *stored;   /* by context: the StoredSources before this import, newest first */
};

static void incoming_free(gpointer data)
{
    IncomingSource *incoming = data;
    g_array_unref(incoming->earlier);
    g_free(incoming);
}

Sources *sources_new(Store *store, gint64 revision_id, RewritePolicy policy)
{
    Sources *sources = g_new(Sources, 1);
    *sources =
        (Sources){.store = store,
                  .revision_id = revision_id,
                  .policy = policy,
                  .incoming = g_hash_table_new_full(NULL, NULL, NULL, incoming_free),
                  .stored = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    return sources;
}

void sources_free(Sources *sources)
{
    g_hash_table_unref(sources->incoming);
    g_hash_table_unref(sources->stored);
    g_free(sources);
}

static GArray *stored_in_context(Sources *sources, const char *context)
{
    GArray *stored = g_hash_table_lookup(sources->stored, context);
    if (stored)
        return stored;
    stored = g_array_new(FALSE, FALSE, sizeof(StoredSource));
    DB_FOREACH(row, sources->store, "sources_in_context", ID(sources->revision_id), TEXT(context)) {
        StoredSource one = {.id = db_integer(row, 0),
                            .source = {.name = db_text(row, 1),
                                       .size = db_integer(row, 2),
                                       .hash = db_text(row, 3),
                                       .opening_hash = db_text(row, 4)}};
        g_array_append_val(stored, one);
    }
    g_hash_table_insert(sources->stored, (gpointer)context, stored);
    return stored;
}

static void keep_content(Store *store, const Source *source)
{
    if (source->packed)
        db_run(store, "add_content", TEXT(source->hash), BLOB(source->packed));
}

static void update_source(Store *store, gint64 id, const Source *source)
{
    db_run(store, "update_source", ID(id), TEXT(source->format), INTEGER(source->size),
           TEXT(source->hash), TEXT(source->opening_hash));
    keep_content(store, source);
}

static void take_growth(Sources *sources, IncomingSource *incoming, StoredSource *stored)
{
    const Source *source = incoming->source;
    update_source(sources->store, stored->id, source);
    db_run(sources->store, "delete_unused_content", TEXT(stored->source.hash));
    stored->source = (Source){.name = stored->source.name,
                              .size = source->size,
                              .hash = source->hash,
                              .opening_hash = source->opening_hash};
    incoming->state = SOURCE_GROWN;
    incoming->id = stored->id;
}

static void drop_namesakes(Sources *sources, GArray *stored, const char *name)
{
    for (guint i = stored->len; i-- > 0;) {
        const StoredSource *one = &g_array_index(stored, StoredSource, i);
        if (one->source.name != name)
            continue;
        db_run(sources->store, "delete_runs_only_in_source", ID(one->id));
        db_run(sources->store, "delete_source", ID(one->id));
        db_run(sources->store, "delete_unused_content", TEXT(one->source.hash));
        g_array_remove_index(stored, i);
    }
}

/* Whether a stored source under another name can be this one. Tiny files match by chance. */
static gboolean may_be_renamed(const Sources *sources, const Source *stored)
{
    return stored->size >= SOURCE_TELLING_BYTES && sources->policy != REWRITE_APPEND;
}

/*
 * Finds the same file stored under other options. Options that change nothing, such as --variant
 * for a table that names its variants, must not make new runs.
 */
static void find_under_other_options(Sources *sources, IncomingSource *incoming)
{
    const Source *source = incoming->source;
    /* A new revision is spared the search below, which visits every revision that has the file. */
    if (!db_run(sources->store, "any_source", ID(sources->revision_id)))
        return;
    DB_FOREACH(row, sources->store, "sources_named_and_hashed", ID(sources->revision_id),
               TEXT(source->hash), TEXT(source->name), TEXT(source->context))
        g_array_append_vals(incoming->earlier, &(gint64){db_integer(row, 0)}, 1);
}

/*
 * A run with an id is recognised by the id, so its source need only be looked for under its own
 * name.
 */
static void classify_identified(Sources *sources, IncomingSource *incoming)
{
    const Source *source = incoming->source;
    incoming->id = db_run(sources->store, "find_source", ID(sources->revision_id),
                          TEXT(source->context), TEXT(source->name), TEXT(source->hash));
    if (incoming->id)
        incoming->state = SOURCE_KNOWN;
}

static void classify(Sources *sources, IncomingSource *incoming)
{
    const Source *source = incoming->source;
    GArray *stored = stored_in_context(sources, source->context);
    gboolean is_pipe = text_equal(source->name, "-");
    if (sources->policy == REWRITE_REPLACE && is_pipe)
        error_input(db_error(sources->store),
                    "--replace needs a file's name, and standard input has none");
    if (sources->policy == REWRITE_REPLACE)
        drop_namesakes(sources, stored, source->name);

    for (guint i = 0; i < stored->len; i++) {
        const StoredSource *one = &g_array_index(stored, StoredSource, i);
        gboolean same_name = one->source.name == source->name;
        if (one->source.hash == source->hash &&
            (same_name || may_be_renamed(sources, &one->source))) {
            incoming->state = SOURCE_KNOWN;
            incoming->id = one->id;
            return;
        }
        if (same_name && !is_pipe)
            g_array_append_val(incoming->earlier, one->id);
    }

    g_autoptr(GBytes) start = stored->len ? source_known_bytes(source) : NULL;
    for (guint i = 0; i < stored->len; i++) {
        StoredSource *one = &g_array_index(stored, StoredSource, i);
        if ((one->source.name == source->name || may_be_renamed(sources, &one->source)) &&
            source_extends(source, start, &one->source)) {
            take_growth(sources, incoming, one);
            return;
        }
    }
    if (incoming->earlier->len == 0) {
        find_under_other_options(sources, incoming);
        return;
    }
    incoming->state = SOURCE_APPENDED;
    if (sources->policy == REWRITE_REFUSE && !sources->store->error) {
        GError **error = db_error(sources->store);
        error_at(error, source->name, 0, "the file was rewritten since it was imported");
        error_hint(error, "Use --replace to drop the runs that came from it, or --append to keep "
                          "them beside the new ones.");
    }
}

IncomingSource *sources_classify(Sources *sources, const Source *source, gboolean identified)
{
    IncomingSource *incoming = g_hash_table_lookup(sources->incoming, source);
    if (!incoming) {
        incoming = g_new(IncomingSource, 1);
        *incoming = (IncomingSource){.source = source,
                                     .earlier = g_array_new(FALSE, FALSE, sizeof(gint64))};
        g_hash_table_insert(sources->incoming, (gpointer)source, incoming);
        if (identified)
            classify_identified(sources, incoming);
        else
            classify(sources, incoming);
    }
    return incoming;
}

gint64 sources_id(Sources *sources, IncomingSource *incoming)
{
    const Source *source = incoming->source;
    if (!incoming->id) {
        incoming->id =
            db_insert(sources->store, "add_source", ID(sources->revision_id), TEXT(source->name),
                      TEXT(source->context), TEXT(source->format), INTEGER(source->size),
                      TEXT(source->hash), TEXT(source->opening_hash));
        keep_content(sources->store, source);
        incoming->lacks_hash = !source->hash;
    }
    return incoming->id;
}

void sources_complete(Sources *sources)
{
    g_autoptr(GList) all = g_hash_table_get_values(sources->incoming);
    for (const GList *each = all; each; each = each->next) {
        const IncomingSource *incoming = each->data;
        if (incoming->lacks_hash)
            update_source(sources->store, incoming->id, incoming->source);
    }
}
