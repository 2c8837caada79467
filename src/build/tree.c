#include "build/tree.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "build/git.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The coarsest file systems count time in steps of two seconds. */
enum { NAP_MICROSECONDS = 20000, MOST_NAPS = 125 };

/* When the newest file at or below PATH was written, but for those whose paths are IGNORED. */
static gint64 newest_time(const char *path, GHashTable *ignored)
{
    struct stat status;
    if (g_hash_table_contains(ignored, path) || lstat(path, &status) != 0)
        return 0;
    if (!S_ISDIR(status.st_mode))
        return file_microseconds(path);
    gint64 newest = 0;
    g_autoptr(GPtrArray) names = file_list(path, NULL);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        gint64 own = newest_time(inner, ignored);
        newest = MAX(newest, own);
    }
    return newest;
}

static gboolean touch_after(const char *path, gint64 time, GError **error)
{
    for (int naps = 0; naps < MOST_NAPS; naps++) {
        if (utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW) != 0)
            return error_errno(error, ERROR_SYSTEM, "set the time of", path);
        if (file_microseconds(path) > time)
            return TRUE;
        g_usleep(NAP_MICROSECONDS);
    }
    error_system(error, "the clock has gone back, so make would pass over \"%s\"", path);
    return error_hint(error, "Try again.");
}

gboolean tree_renew(const char *tree, const GPtrArray *changes, GError **error)
{
    g_autoptr(GHashTable) ignored = text_table_new();
    g_hash_table_add(ignored, g_build_filename(tree, ".git", NULL));
    ARRAY_FOREACH(const GitChange, change, changes)
        g_hash_table_add(ignored, g_build_filename(tree, change->path, NULL));
    gint64 newest = newest_time(tree, ignored);
    ARRAY_FOREACH(const GitChange, change, changes) {
        g_autofree char *path = g_build_filename(tree, change->path, NULL);
        if (change->kind != 'D' && !touch_after(path, newest, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean copy(const char *options, const char *from, const char *to)
{
    g_autofree char *output =
        process_capture(&(ProcessSpec){.argv = WORDS("cp", options, from, to)}, NULL, NULL);
    return output != NULL;
}

static gboolean take_change(const char *patched, const char *tree, const GitChange *change)
{
    g_autofree char *from = g_build_filename(patched, change->path, NULL);
    g_autofree char *to = g_build_filename(tree, change->path, NULL);
    g_autofree char *folder = g_path_get_dirname(to);
    if (unlink(to) != 0 && errno != ENOENT)
        return FALSE;
    return change->kind == 'D' || (file_make_folder(folder, NULL) && copy("-RP", from, to));
}

gboolean tree_start_from(const char *tree, const char *built, const GPtrArray *changes)
{
    g_autofree char *patched = g_canonicalize_filename("../patched", tree);
    if (rename(tree, patched) != 0 || !copy("-RPp", built, tree))
        return FALSE;
    ARRAY_FOREACH(const GitChange, change, changes)
        if (!take_change(patched, tree, change))
            return FALSE;
    /*
     * The .git folder goes along, since a later build that starts from this tree learns the source
     * from its index.
     */
    g_autofree char *own = g_build_filename(patched, ".git", NULL);
    g_autofree char *copied = g_build_filename(tree, ".git", NULL);
    return file_remove_tree(copied) && rename(own, copied) == 0 && tree_renew(tree, changes, NULL);
}
