#include "build/cache.h"

#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/text.h"
#include "process/deadline.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEY_DIGITS = 20 };

char *build_cache_folder(const char *chosen)
{
    chosen = chosen ? chosen : g_getenv("PGVERDICT_BUILD_CACHE");
    /* The servers cannot run as root, nor read root's home. */
    g_autofree char *usual = g_strdup_printf(
        "%s/pgverdict/builds", geteuid() == 0 ? "/var/cache" : g_get_user_cache_dir());
    return g_canonicalize_filename(text_is_empty(chosen) ? usual : chosen, NULL);
}

static CacheEntry entry_at(const char *cache, const char *key)
{
    char *folder = g_canonicalize_filename(key, cache);
    return (CacheEntry){.folder = folder,
                        .description = g_build_filename(folder, "build.json", NULL)};
}

CacheEntry build_cache_entry_for(const char *cache, const char *inputs)
{
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs, -1);
    key[KEY_DIGITS] = '\0';
    return entry_at(cache, key);
}

void build_cache_entry_clear(CacheEntry *entry)
{
    build_cache_release(entry);
    g_free(entry->folder);
    g_free(entry->description);
}

gboolean build_cache_is_finished(const CacheEntry *entry)
{
    return g_file_test(entry->description, G_FILE_TEST_EXISTS);
}

static char *lock_path(const CacheEntry *entry)
{
    return g_strconcat(entry->folder, ".lock", NULL);
}

/* A lock file is never removed, or two processes could each hold a different one. */
static gboolean open_lock(CacheEntry *entry, GError **error)
{
    g_autofree char *cache = g_path_get_dirname(entry->folder);
    g_autofree char *path = lock_path(entry);
    if (!file_make_folder(cache, error))
        return error_hint(error, "Name another place with --build-cache.");
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    entry->lock = MAX(lock, 0);
    if (lock < 0)
        return error_errno(error, ERROR_SYSTEM, "open", path);
    return TRUE;
}

/* The description is removed first, so that a half-removed entry is not taken for finished. */
static gboolean empty(const CacheEntry *entry)
{
    unlink(entry->description);
    return !g_file_test(entry->folder, G_FILE_TEST_EXISTS) || file_remove_tree(entry->folder);
}

gboolean build_cache_hold(CacheEntry *entry, GError **error)
{
    if (!entry->lock && !open_lock(entry, error))
        return FALSE;
    for (gint64 since = g_get_monotonic_time();;) {
        gboolean is_finished = build_cache_is_finished(entry);
        gboolean is_held = flock(entry->lock, (is_finished ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0;
        if (!is_held && errno != EWOULDBLOCK)
            return error_errno(error, ERROR_SYSTEM, "lock", entry->folder);
        if (is_held && is_finished == build_cache_is_finished(entry)) {
            if (is_finished)
                return TRUE;
            if (!empty(entry))
                return error_errno(error, ERROR_SYSTEM, "remove", entry->folder);
            return file_make_folder(entry->folder, error);
        }
        flock(entry->lock, LOCK_UN);
        if (!deadline_nap(&(Deadline){.at = G_MAXINT64}, since, "", error))
            return FALSE;
    }
}

gboolean build_cache_finish(CacheEntry *entry, json_t *description, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    /* The size is recorded so that trimming the cache need not walk every tree again. */
    json_object_set_new(description, "bytes", json_real(file_tree_bytes(entry->folder)));
    json_append(text, description);
    json_decref(description);
    platform_sync(entry->folder);
    if (!file_write(entry->description, text->str, -1, error))
        return FALSE;
    return build_cache_hold(entry, error);
}

void build_cache_release(CacheEntry *entry)
{
    if (!entry->lock)
        return;
    /* The time of the lock file says when the entry was last used. */
    futimens(entry->lock, NULL);
    close(entry->lock);
    entry->lock = 0;
}

CacheRemoval build_cache_remove(CacheEntry *entry)
{
    if (!open_lock(entry, NULL))
        return CACHE_NOT_REMOVED;
    if (flock(entry->lock, LOCK_EX | LOCK_NB) != 0)
        return CACHE_IN_USE;
    return empty(entry) ? CACHE_REMOVED : CACHE_NOT_REMOVED;
}

/* Only a name that looks like a key and has a lock file counts, since the rest is the user's. */
static GPtrArray *list_keys(const char *cache)
{
    GPtrArray *names = file_list(cache, NULL);
    for (guint i = array_length(names); i-- > 0;) {
        g_auto(CacheEntry) entry = entry_at(cache, names->pdata[i]);
        g_autofree char *lock = lock_path(&entry);
        if (!g_regex_match_simple("^[0-9a-f]{20}$", names->pdata[i], G_REGEX_RAW, 0) ||
            !g_file_test(lock, G_FILE_TEST_EXISTS))
            g_ptr_array_remove_index(names, i);
    }
    return names;
}

typedef struct {
    const char *key;
    double bytes;
    gint64 last_used;
} Usage;

/* An entry that is unfinished has no description to give its size, and is measured. */
static Usage usage_of(const char *cache, const char *key)
{
    g_auto(CacheEntry) entry = entry_at(cache, key);
    g_autofree char *lock = lock_path(&entry);
    g_autoptr(json_t) description = json_load_file(entry.description, 0, NULL);
    double bytes = json_get_number(description, "bytes");
    return (Usage){key, bytes > 0 ? bytes : file_tree_bytes(entry.folder), file_microseconds(lock)};
}

static int compare_by_last_use(gconstpointer a, gconstpointer b)
{
    const Usage *one = a, *other = b;
    return (one->last_used > other->last_used) - (one->last_used < other->last_used);
}

void build_cache_trim(const char *chosen, double most_bytes)
{
    g_autofree char *cache = build_cache_folder(chosen);
    g_autoptr(GPtrArray) keys = most_bytes > 0 ? list_keys(cache) : NULL;
    g_autoptr(GPtrArray) usages = g_ptr_array_new_with_free_func(g_free);
    double bytes = 0;
    ARRAY_FOREACH(const char, key, keys) {
        Usage usage = usage_of(cache, key);
        g_ptr_array_add(usages, g_memdup2(&usage, sizeof usage));
        bytes += usage.bytes;
    }
    array_sort(usages, compare_by_last_use);
    ARRAY_FOREACH(const Usage, usage, bytes > most_bytes ? usages : NULL) {
        g_auto(CacheEntry) entry = entry_at(cache, usage->key);
        if (build_cache_remove(&entry) == CACHE_REMOVED)
            bytes -= usage->bytes;
    }
}

Table *build_cache_list(const char *cache, gboolean clears)
{
    static const char *const removals[] = {[CACHE_REMOVED] = "removed",
                                           [CACHE_IN_USE] = "in use",
                                           [CACHE_NOT_REMOVED] = "not removed"};
    Table *table = table_new();
    for (const char *const *title = WORDS("key", "state", "built", "commit", "patches"); *title;
         title++)
        table_add_column(table, *title);
    g_autoptr(GPtrArray) names = list_keys(cache);
    ARRAY_FOREACH(const char, name, names) {
        g_auto(CacheEntry) entry = entry_at(cache, name);
        g_autoptr(json_t) description = json_load_file(entry.description, 0, NULL);
        table_add_text(table, name);
        const char *state = description ? "built" : "unfinished";
        table_add_text(table, clears ? removals[build_cache_remove(&entry)] : state);
        for (const char *const *key = WORDS("built", "commit", "patches"); *key; key++)
            table_add_text(table, json_get_text(description, *key));
    }
    return table;
}
