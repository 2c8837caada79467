#include "schedule/folders.h"

#include "base/file.h"
#include "base/text.h"
#include "ingest/exclusions.h"
#include "model/facts.h"
#include "model/manifest.h"

#include <string.h>

static char *root_of(const char *database)
{
    int length = (int)strlen(database) - (g_str_has_suffix(database, ".db") ? 3 : 0);
    return g_strdup_printf("%.*s-runs", length, database);
}

char *folders_of_experiment(const char *database, const char *experiment)
{
    g_autofree char *root = root_of(database), *slug = text_file_name(experiment);
    return g_strdup_printf("%s/%s", root, slug);
}

/* A revision that was removed leaves its folders, and another may since have taken its name. */
static gboolean is_of_revision(const json_t *written, const Revision *revision)
{
    return text_equal(json_get_text(written, "revision"), revision->name) &&
           text_equal(json_get_text(json_object_get(written, "facts"), FACT_EXECUTION),
                      labels_get(revision->facts, FACT_EXECUTION));
}

/* The paths of the execution files in the folders whose names begin with PREFIX. */
static GPtrArray *list_files(const char *database, const char *prefix)
{
    g_autofree char *relative = root_of(database), *root = g_canonicalize_filename(relative, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    /* Under Slurm, each shard has a database and run folders of its own. */
    for (const char *const *inner = WORDS("", "shard-*-runs/*/*/"); *inner; inner++) {
        g_autofree char *pattern =
            g_strconcat("*/", prefix, "*/", *inner, EXECUTION_FILE_PREFIX "*.json", NULL);
        g_ptr_array_extend_and_steal(paths, file_glob(root, pattern));
    }
    return paths;
}

/* The paths of the execution files of EXPERIMENT, or if REVISION is not NULL, only of that. */
static GPtrArray *find_files(const char *database, const char *experiment, const Revision *revision)
{
    g_autofree char *slug = revision ? text_slug(revision->name) : g_strdup("");
    GPtrArray *paths = list_files(database, slug);
    for (guint i = paths->len; i-- > 0;) {
        g_autoptr(json_t) written = execution_file_identify(paths->pdata[i]);
        if (!text_equal(json_get_text(written, "experiment"), experiment) ||
            (revision && !is_of_revision(written, revision)))
            g_ptr_array_remove_index(paths, i);
    }
    return paths;
}

gboolean folders_amend(const char *database, Store *store, const Revision *revision, GError **error)
{
    /* Imported results have no folders, and may be too large to load for nothing. */
    g_autofree char *slug = text_slug(revision->name);
    g_autoptr(GPtrArray) likely = list_files(database, slug);
    if (likely->len == 0)
        return TRUE;
    g_autoptr(Results) results = results_new();
    if (!store_load(store, revision->experiment, revision->name, 0, results, error))
        return FALSE;
    const Revision *stored = results->revisions->pdata[0];
    g_autoptr(GPtrArray) paths = find_files(database, stored->experiment, stored);
    ARRAY_FOREACH(const char, path, paths)
        if (!execution_file_amend(path, stored, error))
            return FALSE;
    return TRUE;
}

gboolean folders_rename(const char *database, const char *experiment, const char *name,
                        GError **error)
{
    g_autoptr(GPtrArray) paths = find_files(database, experiment, NULL);
    ARRAY_FOREACH(const char, path, paths)
        if (!execution_file_rename(path, name, error))
            return FALSE;
    return TRUE;
}

gboolean folders_exclude(const char *database, const Revision *revision, const GPtrArray *runs,
                         GError **error)
{
    g_autofree char *own = folders_of_experiment(database, revision->experiment);
    if (!exclusions_write(own, runs, error))
        return FALSE;
    /* After a rename, the older executions are under the earlier name. */
    g_autoptr(GPtrArray) paths = find_files(database, revision->experiment, revision);
    ARRAY_FOREACH(const char, path, paths) {
        g_autofree char *folder = g_path_get_dirname(path);
        if (!exclusions_write(folder, runs, error))
            return FALSE;
    }
    return TRUE;
}
