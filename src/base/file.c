#include "base/file.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *file_read(const char *path, gsize *length, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) text = g_string_new(NULL);
    char block[16384];
    ssize_t got = -1;
    while (fd >= 0 && (got = read(fd, block, sizeof block)) > 0)
        g_string_append_len(text, block, got);
    if (got < 0)
        error_errno(error, ERROR_INPUT, "read", path);
    if (fd >= 0)
        close(fd);
    if (length)
        *length = text->len;
    return got < 0 ? NULL : g_string_free(g_steal_pointer(&text), FALSE);
}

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
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0)
        return error_errno(error, ERROR_SYSTEM, "write", path);
    gboolean written = file_write_all(fd, data, length < 0 ? strlen(data) : (gsize)length);
    if (close(fd) == 0 && written && rename(draft, path) == 0)
        return TRUE;
    error_errno(error, ERROR_SYSTEM, "write", path);
    unlink(draft);
    return FALSE;
}

gboolean file_make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           error_errno(error, ERROR_SYSTEM, "create folder", path);
}

GPtrArray *file_list(const char *folder, GError **error)
{
    DIR *directory = opendir(folder);
    if (!directory) {
        error_errno(error, ERROR_INPUT, "read folder", folder);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            g_ptr_array_add(names, g_strdup(entry->d_name));
    closedir(directory);
    array_sort(names, (GCompareFunc)text_compare_naturally);
    return names;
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
