#include "base/file.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Keeps only the system's reason, which is at the end of GLib's message. */
static gboolean reword(GError **error, ErrorCode code, const char *verb, const char *path,
                       const GError *failure)
{
    const char *reason = g_strrstr(failure->message, ": ");
    return error_set(error, code, "could not %s \"%s\"%s", verb, path, reason ? reason : "");
}

char *file_read(const char *path, gsize *length, GError **error)
{
    g_autoptr(GError) failure = NULL;
    char *text = NULL;
    if (!g_file_get_contents(path, &text, length, &failure))
        reword(error, ERROR_INPUT, "read", path, failure);
    return text;
}

/* GLib writes whole files only; this is for a pipe, or a file that grows. */
gboolean file_write_all(int fd, const void *data, gsize length)
{
    for (const char *next = data; length > 0;) {
        ssize_t written = write(fd, next, length);
        if (written < 0 && errno != EINTR)
            return FALSE;
        next += MAX(written, 0);
        length -= MAX(written, 0);
    }
    return TRUE;
}

gboolean file_write(const char *path, const char *data, gssize length, GError **error)
{
    g_autoptr(GError) failure = NULL;
    /* Only a file that replaces another is synced, since that is slow. */
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (!g_file_set_contents_full(path, data, length, flags, 0666, &failure))
        return reword(error, ERROR_SYSTEM, "write", path, failure);
    return TRUE;
}

gboolean file_make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        return error_errno(error, ERROR_SYSTEM, "create folder", path);
    return TRUE;
}

char *file_make_temporary_folder(GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("pgverdict-XXXXXX", NULL);
    if (folder)
        return g_canonicalize_filename(folder, NULL);
    error_errno(error, ERROR_SYSTEM, "create a folder in", g_get_tmp_dir());
    return NULL;
}

GPtrArray *file_list(const char *folder, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) directory = g_dir_open(folder, 0, &failure);
    if (!directory) {
        reword(error, ERROR_INPUT, "read folder", folder, failure);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(directory));)
        g_ptr_array_add(names, g_strdup(name));
    array_sort(names, (GCompareFunc)text_compare_naturally);
    return names;
}

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

gint64 file_microseconds(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return 0;
    return (gint64)status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

double file_tree_bytes(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return 0;
    double bytes = 512.0 * (double)status.st_blocks;
    g_autoptr(GPtrArray) names = S_ISDIR(status.st_mode) ? file_list(path, NULL) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
        bytes += file_tree_bytes(inner);
    }
    return bytes;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path) != 0 && errno != ENOENT;
}

gboolean file_remove_tree(const char *path)
{
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

GPtrArray *file_glob(const char *folder, const char *pattern)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *literal = g_canonicalize_filename(pattern, folder);
    if (!strpbrk(pattern, "*?[") || g_file_test(literal, G_FILE_TEST_EXISTS)) {
        g_ptr_array_add(paths, g_steal_pointer(&literal));
        return paths;
    }
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *next = folder; *next; next++)
        g_string_append_printf(escaped, strchr("\\*?[", *next) ? "\\%c" : "%c", *next);
    g_autofree char *whole = g_canonicalize_filename(pattern, escaped->str);
    glob_t found = {0};
    glob(whole, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

char *file_absolute_name(const char *path, const char *folder)
{
    if (!text_equal(path, "~") && !text_after(path, "~/"))
        return g_canonicalize_filename(path, folder);
    g_autofree char *at_home = g_strconcat(g_get_home_dir(), path + 1, NULL);
    return g_canonicalize_filename(at_home, folder);
}

/* g_file_get_relative_path() only goes down, never up through "..". */
char *file_relative_name(const char *path)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *absolute = g_canonicalize_filename(path, current);
    g_auto(GStrv) from = g_strsplit(current + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(absolute + 1, "/", -1);
    guint shared = 0;
    while (from[shared] && text_equal(from[shared], to[shared]))
        shared++;
    GString *name = g_string_new(NULL);
    for (guint i = shared; from[i]; i++)
        g_string_append(name, name->len ? "/.." : "..");
    for (guint i = shared; to[i]; i++)
        g_string_append_printf(name, "%s%s", name->len ? "/" : "", to[i]);
    if (name->len == 0)
        g_string_append_c(name, '.');
    return g_string_free(name, FALSE);
}
