/* Files and folders, with errors worded our way. */
#pragma once

#include <glib.h>

/* The whole file, with a NUL after it. LENGTH may be NULL. */
char *file_read(const char *path, gsize *length, GError **error);

/* Replaces the file at once, so that no reader sees half of it. A LENGTH of -1 means a string. */
gboolean file_write(const char *path, const char *data, gssize length, GError **error);

/* Writes everything, or returns FALSE with errno set. */
gboolean file_write_all(int fd, const void *data, gsize length);

gboolean file_make_folder(const char *path, GError **error);

/* The absolute path of a new private folder, which the caller removes. */
char *file_make_temporary_folder(GError **error);

/* The names in a folder, in natural order. */
GPtrArray *file_list(const char *folder, GError **error);

/*
 * The paths that PATTERN matches from FOLDER, which is absolute. A name without wildcards is
 * returned whether or not it exists.
 */
GPtrArray *file_glob(const char *folder, const char *pattern);

/* When PATH itself was last written, in microseconds; 0 if it is not there. */
gint64 file_microseconds(const char *path);

/* The disk space of PATH and all below it, following no link. */
double file_tree_bytes(const char *path);

/* Removes PATH and all below it, following no link. */
gboolean file_remove_tree(const char *path);

/* PATH from FOLDER, or from the current one if that is NULL, with ~ expanded. */
char *file_absolute_name(const char *path, const char *folder);

/* PATH as seen from the current folder, however it was spelled. */
char *file_relative_name(const char *path);
