#include "run/postgres/leftovers.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { FIRST_USER_OID = 16384, WAL_NAME_LENGTH = 24, MOST_KEPT_SEGMENTS = 16 };

/*
 * Only small catalogs are kept. A table that kept its place on the disk could favour its side in
 * every round.
 */
static gboolean is_small_catalog(const char *name, const struct stat *status)
{
    return *name >= '1' && *name <= '9' && strtol(name, NULL, 10) < FIRST_USER_OID &&
           S_ISREG(status->st_mode) && status->st_nlink == 1 && status->st_size <= MEBIBYTE;
}

/* A segment that a run writes to is replaced, so its place on the disk counts in that run alone. */
static gboolean is_wal_segment(const char *path, const struct stat *status)
{
    const char *name = strrchr(path, '/') + 1;
    return strlen(name) == WAL_NAME_LENGTH && strspn(name, "0123456789ABCDEF") == WAL_NAME_LENGTH &&
           S_ISREG(status->st_mode) && status->st_nlink == 1;
}

static int trim_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    if (type != FTW_D && !is_small_catalog(path + place->base, status) &&
        !is_wal_segment(path, status))
        unlink(path);
    return 0;
}

/* The last segments are the least likely to have been written to. All would fill the disk. */
static void trim_wal(const char *data)
{
    g_autofree char *absolute = g_canonicalize_filename(data, NULL);
    g_autoptr(GPtrArray) paths = file_glob(absolute, "pg_wal/[0-9A-F]*");
    for (guint i = 0; i + MOST_KEPT_SEGMENTS < paths->len; i++)
        unlink(paths->pdata[i]);
}

void leftovers_trim(const char *data)
{
    nftw(data, trim_entry, 16, FTW_PHYS);
    trim_wal(data);
}

/* This compares contents, since some file systems keep times only to the second. */
static gboolean have_same_bytes(const char *path, const char *other)
{
    gsize length, other_length;
    g_autofree char *bytes = file_read(path, &length, NULL);
    g_autofree char *other_bytes = file_read(other, &other_length, NULL);
    return bytes && other_bytes && length == other_length && !memcmp(bytes, other_bytes, length);
}

/* A copy has its original's time until it is written to. Whole seconds could not show that. */
static gboolean is_unwritten(const struct stat *copy, const struct stat *original)
{
    return original->st_mtim.tv_nsec != 0 && copy->st_mtim.tv_nsec == original->st_mtim.tv_nsec &&
           copy->st_mtim.tv_sec == original->st_mtim.tv_sec;
}

gboolean leftovers_match(const char *data, const char *original, GError **error)
{
    struct stat own, wanted;
    if (lstat(data, &own) != 0)
        return TRUE;
    gboolean is_alike = lstat(original, &wanted) == 0 && own.st_mode == wanted.st_mode;
    if (is_alike && S_ISREG(own.st_mode) && own.st_size == wanted.st_size &&
        (is_wal_segment(data, &own) ? is_unwritten(&own, &wanted)
                                    : have_same_bytes(data, original)))
        return TRUE;
    if (!is_alike || !S_ISDIR(own.st_mode))
        return file_remove_tree(data) ? TRUE : error_errno(error, ERROR_SYSTEM, "remove", data);

    g_autoptr(GPtrArray) names = file_list(data, error);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *path = g_build_filename(data, name, NULL);
        g_autofree char *other = g_build_filename(original, name, NULL);
        if (!leftovers_match(path, other, error))
            return FALSE;
    }
    return names != NULL;
}
