#include "reports/site/folder.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The record is not a hidden file, since many ways of copying a site would leave that behind. */
#define RECORD "pgverdict-site.json"
#define RECORD_KEY "pgverdict_site"

/* Every file is written under this one name first, so that a killed write leaves no litter. */
#define DRAFT "pgverdict-site.unfinished"

struct SiteFolder {
    char *path;
    int fd; /* holds the lock */
    json_t *record;
    json_t *files;      /* of the record: for each path, its "hash", "stamp" and "notes" */
    GHashTable *wanted; /* paths */
    gboolean has_changed;
    guint written;
};

void site_folder_close(SiteFolder *folder)
{
    if (folder->fd >= 0)
        close(folder->fd);
    json_decref(folder->record);
    g_hash_table_unref(folder->wanted);
    g_free(folder->path);
    g_free(folder);
}

static char *full_path(const SiteFolder *folder, const char *path)
{
    return g_build_filename(folder->path, path, NULL);
}

static gboolean fail(const SiteFolder *folder, const char *verb, const char *path, GError **error)
{
    int reason = errno;
    g_autofree char *full = full_path(folder, path);
    errno = reason;
    return error_errno(error, ERROR_SYSTEM, verb, full);
}

static gboolean exists(const SiteFolder *folder, const char *path)
{
    return fstatat(folder->fd, path, &(struct stat){0}, AT_SYMLINK_NOFOLLOW) == 0;
}

/* NULL unless it is a plain file that can be read. */
static char *read_plain_file(const SiteFolder *folder, const char *path, gsize *length)
{
    g_autofree char *full = full_path(folder, path);
    return g_file_test(full, G_FILE_TEST_IS_REGULAR) ? file_read(full, length, NULL) : NULL;
}

static gboolean move_draft(const SiteFolder *folder, const char *path, GError **error)
{
    if (renameat(folder->fd, DRAFT, folder->fd, path) == 0)
        return TRUE;
    if (errno != ENOENT)
        return fail(folder, "write", path, error);
    g_autofree char *full = full_path(folder, path), *parent = g_path_get_dirname(full);
    return file_make_folder(parent, error) && (renameat(folder->fd, DRAFT, folder->fd, path) == 0 ||
                                               fail(folder, "write", path, error));
}

/*
 * Only a file that MUST_LAST is synced. A page that a crash damages no longer has the hash on
 * record, so it is written again.
 */
static gboolean replace(const SiteFolder *folder, const char *path, const GString *text,
                        gboolean must_last, GError **error)
{
    int fd = openat(folder->fd, DRAFT, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return fail(folder, "write", DRAFT, error);
    gboolean is_whole =
        (file_write_all(fd, text->str, text->len) && (!must_last || fsync(fd) == 0)) ||
        fail(folder, "write", path, error);
    if (close(fd) != 0 && is_whole)
        is_whole = fail(folder, "write", path, error);
    if (is_whole && move_draft(folder, path, error))
        return TRUE;
    unlinkat(folder->fd, DRAFT, 0);
    return FALSE;
}

/* The paths are sorted, a line each, so that an updated site has the same record as a fresh one. */
static gboolean save_record(const SiteFolder *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    const char *key;
    json_t *entry;
    json_object_foreach(folder->files, key, entry)
        g_ptr_array_add(paths, (gpointer)key);
    array_sort(paths, (GCompareFunc)strcmp);
    g_autoptr(GString) text = g_string_new("{\"" RECORD_KEY "\": 1, \"files\": {");
    ARRAY_FOREACH(const char, path, paths) {
        g_string_append_printf(text, "%s\n\"%s\": ", path_index ? "," : "", path);
        json_append_compact(text, json_object_get(folder->files, path));
    }
    return replace(folder, RECORD, g_string_append(text, "\n}}\n"), TRUE, error);
}

/* What is on record may be removed, so the record must name nothing that we could not have made. */
static gboolean is_sound(const SiteFolder *folder)
{
    const char *path;
    json_t *entry;
    json_object_foreach(folder->files, path, entry)
        if (!json_is_object(entry) ||
            !text_says(path, "^(?:experiments/(?:[a-z0-9][a-z0-9_.-]*/){1,2})?"
                             "[a-z0-9][a-z0-9_.-]*\\.(?:html|css|js|xml)\\z"))
            return FALSE;
    return json_is_object(folder->files) && json_get_number(folder->record, RECORD_KEY) == 1;
}

static gboolean load_record(SiteFolder *folder, GError **error)
{
    if (!exists(folder, RECORD)) {
        folder->record = json_object();
        folder->files = json_ensure(folder->record, "files", JSON_OBJECT);
        return TRUE;
    }
    gsize length;
    g_autofree char *text = read_plain_file(folder, RECORD, &length),
                    *full = full_path(folder, RECORD);
    folder->record = text ? json_loadb(text, length, 0, NULL) : NULL;
    folder->files = json_object_get(folder->record, "files");
    if (is_sound(folder))
        return TRUE;
    error_input(error, "\"%s\" is no record of a site that this pgverdict can read", full);
    return error_hint(error, "Remove the site, or give -o another place.");
}

static gboolean claim(SiteFolder *folder, const GPtrArray *paths, GError **error)
{
    gboolean has_new = FALSE;
    ARRAY_FOREACH(char, path, paths) {
        if (!g_hash_table_add(folder->wanted, path))
            return error_system(error, "two pages of the site would both be \"%s\"", path);
        if (json_object_get(folder->files, path))
            continue;
        if (exists(folder, path)) {
            g_autofree char *full = full_path(folder, path);
            error_input(error, "\"%s\" exists already, and is no part of a site by pgverdict",
                        full);
            error_detail(error, "The files of a site are those that its " RECORD " lists.");
            return error_hint(error, "Move it away, or give -o another place.");
        }
        json_object_set_new(folder->files, path, json_object());
        has_new = TRUE;
    }
    unlinkat(folder->fd, DRAFT, 0);
    return !has_new || save_record(folder, error);
}

static gboolean lock(SiteFolder *folder, GError **error)
{
    if (g_file_test(folder->path, G_FILE_TEST_EXISTS) &&
        !g_file_test(folder->path, G_FILE_TEST_IS_DIR))
        return error_input(error, "\"%s\" exists already, and is no folder", folder->path);
    if (!file_make_folder(folder->path, error))
        return FALSE;
    folder->fd = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->fd < 0)
        return error_errno(error, ERROR_SYSTEM, "open folder", folder->path);
    /* Some file systems have no such locks, and a site can still be written there. */
    if (flock(folder->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_system(error, "another pgverdict is writing the site in \"%s\"", folder->path);
    return TRUE;
}

SiteFolder *site_folder_open(const char *path, const GPtrArray *paths, GError **error)
{
    g_autoptr(SiteFolder) folder = g_new(SiteFolder, 1);
    *folder = (SiteFolder){
        .path = g_strdup(path), .fd = -1, .wanted = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!lock(folder, error) || !load_record(folder, error) || !claim(folder, paths, error))
        return NULL;
    return g_steal_pointer(&folder);
}

static const char *on_record(const SiteFolder *folder, const char *path, const char *key)
{
    return json_string_value(json_object_get(json_object_get(folder->files, path), key));
}

static gboolean is_whole(const SiteFolder *folder, const char *path)
{
    gsize length;
    g_autofree char *text = read_plain_file(folder, path, &length);
    return text && text_equal(source_hash(text, length), on_record(folder, path, "hash"));
}

gboolean site_folder_has(const SiteFolder *folder, const char *path, const char *stamp)
{
    return text_equal(on_record(folder, path, "stamp"), stamp) && is_whole(folder, path);
}

gboolean site_folder_put(SiteFolder *folder, const char *path, const GString *text,
                         const char *stamp, json_t *notes, GError **error)
{
    g_assert(g_hash_table_contains(folder->wanted, path));
    const char *hash = source_hash(text->str, text->len);
    if (!text_equal(hash, on_record(folder, path, "hash")) || !is_whole(folder, path)) {
        if (!replace(folder, path, text, FALSE, error))
            return FALSE;
        folder->written++;
    }
    json_t *entry = json_pack("{s:s, s:s*, s:O*}", "hash", hash, "stamp", stamp, "notes", notes);
    folder->has_changed |= !json_equal(entry, json_object_get(folder->files, path));
    json_object_set_new(folder->files, path, entry);
    return TRUE;
}

const json_t *site_folder_notes(const SiteFolder *folder, const char *path)
{
    return json_object_get(json_object_get(folder->files, path), "notes");
}

/* Also removes the file's folders, if that leaves them empty. */
static gboolean remove_file(const SiteFolder *folder, const char *path, GError **error)
{
    if (unlinkat(folder->fd, path, 0) != 0 && errno != ENOENT)
        return fail(folder, "remove", path, error);
    g_autofree char *parent = g_strdup(path);
    for (char *slash; (slash = strrchr(parent, '/'));) {
        *slash = '\0';
        unlinkat(folder->fd, parent, AT_REMOVEDIR);
    }
    return TRUE;
}

gboolean site_folder_finish(SiteFolder *folder, SiteCounts *counts, GError **error)
{
    *counts = (SiteCounts){.files = g_hash_table_size(folder->wanted), .written = folder->written};
    const char *path;
    json_t *entry;
    void *next;
    json_object_foreach_safe(folder->files, next, path, entry) {
        if (g_hash_table_contains(folder->wanted, path))
            continue;
        if (!remove_file(folder, path, error))
            return FALSE;
        json_object_del(folder->files, path);
        counts->removed++;
    }
    return !(folder->has_changed || counts->removed) || save_record(folder, error);
}
