#include "ingest/walk.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/facts.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    WalkVisit visit;
    gpointer visitor;
    gboolean names_only;
    GHashTable *folders_seen; /* so that a link cannot lead round in a circle */
} Walk;

static gboolean walk_entry(Walk *walk, const char *path, int depth, GError **error);

static gboolean walk_folder(Walk *walk, const char *path, int depth, GError **error)
{
    if (depth >= LIMIT_FOLDER_DEPTH)
        return error_at(error, path, 0, "folders are nested more than %d deep", LIMIT_FOLDER_DEPTH);
    g_autofree char *manifest = g_build_filename(path, MANIFEST_NAME, NULL);
    if (g_file_test(manifest, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *name = file_relative_name(path);
        return walk->visit(walk->visitor,
                           &(WalkEntry){g_intern_string(name), .is_run_folder = TRUE}, error);
    }
    /* Without its manifest a run was interrupted, and what it left must not pass for results. */
    g_autofree char *name_alone = g_path_get_basename(path);
    if (depth > 0 && g_str_has_suffix(name_alone, UNFINISHED_SUFFIX))
        return TRUE;
    g_autoptr(GPtrArray) names = file_list(path, error);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (*name != '.' && !walk_entry(walk, inner, depth + 1, error))
            return FALSE;
    }
    return names != NULL;
}

static gboolean walk_entry(Walk *walk, const char *path, int depth, GError **error)
{
    struct stat status = {0};
    gboolean is_stdin = depth == 0 && text_equal(path, "-");
    if (!is_stdin && stat(path, &status) != 0)
        return (depth > 0 && g_file_test(path, G_FILE_TEST_IS_SYMLINK)) ||
               error_errno(error, ERROR_INPUT, "read", path);
    if (S_ISDIR(status.st_mode))
        return !g_hash_table_add(walk->folders_seen,
                                 g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev,
                                                 (uintmax_t)status.st_ino)) ||
               walk_folder(walk, path, depth, error);
    if (depth > 0 && !S_ISREG(status.st_mode))
        return TRUE;

    g_autofree char *name = is_stdin ? g_strdup(path) : file_relative_name(path);
    g_autoptr(Stream) stream = NULL;
    if (!walk->names_only && !(stream = stream_open_file(path, name, error)))
        return FALSE;
    WalkEntry entry = {g_intern_string(name), stream, depth == 0, status.st_size};
    return walk->visit(walk->visitor, &entry, error);
}

static gboolean walk_from(Walk walk, const char *path, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk.folders_seen = seen;
    return walk_entry(&walk, path, 0, error);
}

gboolean walk_path(const char *path, WalkVisit visit, gpointer visitor, GError **error)
{
    return walk_from((Walk){visit, visitor}, path, error);
}

static gboolean add_name(gpointer names, const WalkEntry *entry, GError **error G_GNUC_UNUSED)
{
    g_ptr_array_add(names, (gpointer)entry->name);
    return TRUE;
}

gboolean walk_list(const char *path, GPtrArray *names, GError **error)
{
    return walk_from((Walk){add_name, names, TRUE}, path, error);
}
