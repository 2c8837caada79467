/*
 * Files are compared by the figures of their runs, and not by their bytes, since a join may have
 * lines between the parts, and the parts may have been compressed since.
 */
#include "ingest/joined_logs.h"

#include "base/text.h"
#include "model/positions.h"

#include <xxhash.h>

typedef struct {
    GHashTable *by_source; /* the runs of each */
    GHashTable *openings;  /* the digests of each source's first run, first two runs and so on */
    GHashTable *wholes;    /* the sources, by the digest of all their runs */
    GHashTable *dropped;
} Joins;

static gsize add_to_hash(gsize digest, const Run *run)
{
    digest = XXH3_64bits_withSeed((gconstpointer)&run->variant->revision, sizeof(gpointer), digest);
    FIGURES_FOREACH(figure, run)
        digest = XXH3_64bits_withSeed(&figure->value, sizeof figure->value,
                                      digest ^ GPOINTER_TO_SIZE(figure->metric->name));
    return digest;
}

static void index_source(Joins *joins, Source *source)
{
    gsize digest = 0;
    gboolean has_figure = FALSE;
    ARRAY_FOREACH(const Run, run, g_hash_table_lookup(joins->by_source, source)) {
        digest = add_to_hash(digest, run);
        has_figure |= run->figures != NULL;
        g_hash_table_add(joins->openings, GSIZE_TO_POINTER(digest));
    }
    if (has_figure)
        g_ptr_array_add(array_under(joins->wholes, GSIZE_TO_POINTER(digest)), source);
}

/* The runs of the longest source that RUNS have from START on, and that is not USED; or NULL. */
static const GPtrArray *find_part(const Joins *joins, const GPtrArray *runs, guint start,
                                  GHashTable *used)
{
    const GPtrArray *part = NULL;
    gsize digest = 0;
    for (guint end = start; end < runs->len && end - start + 1 < runs->len; end++) {
        digest = add_to_hash(digest, runs->pdata[end]);
        if (!g_hash_table_contains(joins->openings, GSIZE_TO_POINTER(digest)))
            break;
        ARRAY_FOREACH(const Source, source,
                      g_hash_table_lookup(joins->wholes, GSIZE_TO_POINTER(digest)))
            if (!g_hash_table_contains(used, g_hash_table_lookup(joins->by_source, source))) {
                part = g_hash_table_lookup(joins->by_source, source);
                break;
            }
    }
    return part;
}

/*
 * Drops the runs of SOURCE that repeat whole other files. Rounded figures can be equal by chance,
 * so all its runs must be such repeats, unless they are pgbench's, which have many digits.
 */
static void drop_parts(Joins *joins, Results *results, const Source *source)
{
    const GPtrArray *runs = g_hash_table_lookup(joins->by_source, source);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) repeated = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    gboolean is_exact = text_equal(source->format, "pgbench");
    for (guint start = 0; start < array_length(runs);) {
        const GPtrArray *part = find_part(joins, runs, start, used);
        const Run *own = runs->pdata[start], *other = array_at(part, 0);
        if (!other || (source->size < SOURCE_TELLING_BYTES &&
                       (other->variant != own->variant ||
                        position_removed(other->labels) != position_removed(own->labels)))) {
            if (!is_exact)
                return;
            start++;
            continue;
        }
        g_hash_table_add(used, (gpointer)part);
        g_ptr_array_add(names, (gpointer)other->origin.source->name);
        is_exact &= run_signature(own) != NULL;
        for (guint end = start + part->len; start < end; start++)
            g_ptr_array_add(repeated, runs->pdata[start]);
    }
    if (names->len == 0 || (repeated->len < runs->len && !is_exact))
        return;
    ARRAY_FOREACH(Run, run, repeated)
        g_hash_table_add(joins->dropped, run);
    g_autofree char *list = text_list(names, "and", 4);
    results_notice(results, "%s repeats runs of %s, which count once", source->name, list);
}

static gboolean is_kept(const Run *run, gconstpointer dropped)
{
    return !g_hash_table_contains((GHashTable *)dropped, run);
}

/* The variant that all.log was named after would be a side without runs. */
static void drop_runs_and_their_variants(Results *results, GHashTable *dropped)
{
    g_autoptr(GHashTable) emptied = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, results->runs)
        if (!is_kept(run, dropped))
            g_hash_table_add(emptied, run->variant);
    results_filter(results, is_kept, dropped);
    ARRAY_FOREACH(const Run, run, results->runs)
        g_hash_table_remove(emptied, run->variant);
    g_autoptr(GList) variants = g_hash_table_get_keys(emptied);
    for (const GList *one = variants; one; one = one->next)
        g_ptr_array_remove(((Variant *)one->data)->revision->variants, one->data);
}

void joined_logs_drop(Results *results)
{
    /* It takes at least three files: the joined one, and two that it was made of. */
    if (results->sources->len < 3)
        return;
    g_autoptr(GHashTable) by_source = array_groups_new();
    g_autoptr(GHashTable) openings = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) wholes = array_groups_new();
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    Joins joins = {
        .by_source = by_source, .openings = openings, .wholes = wholes, .dropped = dropped};
    ARRAY_FOREACH(Run, run, results->runs)
        if (!run_details(run)->uuid)
            g_ptr_array_add(array_under(by_source, run->origin.source), run);
    ARRAY_FOREACH(Source, source, results->sources)
        index_source(&joins, source);
    ARRAY_FOREACH(const Source, source, results->sources)
        drop_parts(&joins, results, source);
    drop_runs_and_their_variants(results, dropped);
}
