#include "ingest/executions.h"

#include "base/file.h"
#include "base/text.h"
#include "ingest/walk.h"
#include "model/facts.h"
#include "model/interchange.h"
#include "model/manifest.h"

typedef struct {
    Results *manifests; /* its runs, without what their logs hold */
    char *folder;       /* that of the first of them, without the run's own name */
    char *home;         /* the folder above: one database's, for one experiment */
    guint order;
    gboolean is_superseded;
} Execution;

static void execution_free(gpointer data)
{
    Execution *execution = data;
    results_free(execution->manifests);
    g_free(execution->folder);
    g_free(execution->home);
    g_free(execution);
}

static const Revision *revision_of(const GPtrArray *runs)
{
    return ((const Run *)runs->pdata[0])->variant->revision;
}

static gboolean differ_in(const GPtrArray *runs, const GPtrArray *others, const char *fact)
{
    const char *one = labels_get(revision_of(runs)->facts, fact),
               *other = labels_get(revision_of(others)->facts, fact);
    return one && other && one != other;
}

/* A bisection has no seed. It takes a new id when it is resumed, but keeps its date. */
static const char *seed_or_date(const Revision *revision)
{
    const char *seed = labels_get(revision->facts, FACT_SEED);
    return seed ? seed : revision->date;
}

/*
 * Shards have one seed, and no case in common. Once they are merged, --resume may take up the cases
 * of one under the id of another, but then numbers its runs after theirs. Machines that each have a
 * database of their own may run the same cases.
 */
static gboolean are_rivals(const GPtrArray *runs, const GPtrArray *others, gboolean share_home)
{
    if (!differ_in(runs, others, FACT_EXECUTION))
        return FALSE;
    gboolean seeds_differ = seed_or_date(revision_of(runs)) != seed_or_date(revision_of(others));
    if (revisions_differ_in_fingerprint(revision_of(runs), revision_of(others)) ||
        (share_home && seeds_differ))
        return TRUE;
    ARRAY_FOREACH(const Run, run, runs)
        ARRAY_FOREACH(const Run, other, others)
            if (run->labels == other->labels &&
                (seeds_differ || run_details(run)->sequence == run_details(other)->sequence) &&
                (share_home || !run->machine || !other->machine ||
                 run->machine->name == other->machine->name))
                return TRUE;
    return FALSE;
}

gboolean executions_are_rivals(const GPtrArray *runs, const Results *known)
{
    g_autoptr(GHashTable) known_ids = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH(const Run, run, known->runs)
        if (run_details(run)->uuid)
            g_hash_table_add(known_ids, (gpointer)run_details(run)->uuid);
    g_autoptr(GPtrArray) new_runs = g_ptr_array_new();
    ARRAY_FOREACH(Run, run, runs)
        if (!run_details(run)->uuid || !g_hash_table_contains(known_ids, run_details(run)->uuid))
            g_ptr_array_add(new_runs, run);
    return new_runs->len && known->runs->len && are_rivals(new_runs, known->runs, FALSE);
}

static Execution *execution_new(const char *run_folder, guint order)
{
    g_autofree char *absolute = g_canonicalize_filename(run_folder, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){.manifests = results_new(),
                             .folder = file_relative_name(parent),
                             .home = g_path_get_dirname(parent),
                             .order = order};
    return execution;
}

/* Adds the run in FOLDER to its execution in BY_ID. Whoever reads it in full reports any fault. */
static Execution *add_manifest(GHashTable *by_id, const WalkEntry *folder)
{
    g_autoptr(json_t) manifest = manifest_load(folder->name, folder->members);
    if (!manifest_complete(manifest, folder->name, folder->members, NULL))
        return NULL;
    const json_t *revision = json_array_get(json_object_get(manifest, "revisions"), 0);
    const char *id = json_get_text(json_object_get(revision, "facts"), FACT_EXECUTION);
    if (!id)
        return NULL;
    Execution *execution = g_hash_table_lookup(by_id, id);
    if (!execution) {
        execution = execution_new(folder->name, g_hash_table_size(by_id));
        g_hash_table_insert(by_id, (gpointer)id, execution);
    }
    Results *results = execution->manifests;
    interchange_read(results, manifest,
                     results_add_source(results, (Source){.name = MANIFEST_NAME}), NULL);
    return execution;
}

/*
 * Dates have whole seconds, so a tie goes by the order of the folders, in which "v1+2" follows
 * "v1".
 */
static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    const Execution *x = *(Execution *const *)a, *y = *(Execution *const *)b;
    int order =
        g_strcmp0(revision_of(y->manifests->runs)->date, revision_of(x->manifests->runs)->date);
    return order ? order : (int)y->order - (int)x->order;
}

static gboolean supersedes(const Execution *later, const Execution *earlier)
{
    const GPtrArray *runs = later->manifests->runs, *others = earlier->manifests->runs;
    return !later->is_superseded &&
           revision_of(runs)->experiment == revision_of(others)->experiment &&
           revision_of(runs)->name == revision_of(others)->name &&
           are_rivals(runs, others, text_equal(later->home, earlier->home));
}

static void mark_superseded(GHashTable *by_id, Results *results)
{
    g_autoptr(GPtrArray) executions = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_id);
    for (gpointer execution; g_hash_table_iter_next(&each, NULL, &execution);)
        if (((Execution *)execution)->manifests->runs->len)
            g_ptr_array_add(executions, execution);
    g_ptr_array_sort(executions, compare_newest_first);
    ARRAY_FOREACH(Execution, execution, executions) {
        for (guint i = 0; i < execution_index && !execution->is_superseded; i++)
            execution->is_superseded = supersedes(executions->pdata[i], execution);
        if (execution->is_superseded)
            results_notice(results,
                           "the execution in \"%s\" is left out, since a later one is called %s too"
                           "\nhint: To have both, import it alone, with -e NAME@REV.",
                           execution->folder,
                           revision_title(revision_of(execution->manifests->runs)));
    }
}

void executions_drop_superseded(GPtrArray *folders, Results *results)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(NULL, NULL, NULL, execution_free);
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    ARRAY_FOREACH(const WalkEntry, folder, folders)
        g_ptr_array_add(owners, add_manifest(by_id, folder));
    mark_superseded(by_id, results);
    for (guint i = folders->len; i-- > 0;) {
        const Execution *owner = owners->pdata[i];
        if (owner && owner->is_superseded)
            g_ptr_array_remove_index(folders, i);
    }
}
