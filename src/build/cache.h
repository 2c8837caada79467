/*
 * Finished builds, a folder each, named by a hash of all that went into them. Several processes may
 * share the cache: one holds an entry alone to build it, and all who use it hold it together.
 */
#pragma once

#include "base/json.h"
#include "model/table.h"

/* The absolute path of the cache that was CHOSEN, or of the usual one for NULL. */
char *build_cache_folder(const char *chosen);

typedef struct {
    char *folder;
    char *description; /* the file that marks it as finished */
    int lock;          /* a descriptor, or 0 */
} CacheEntry;

/* The entry for what is built from INPUTS, a text that has all that could change it. */
CacheEntry build_cache_entry_for(const char *cache, const char *inputs);
void build_cache_entry_clear(CacheEntry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CacheEntry, build_cache_entry_clear)

gboolean build_cache_is_finished(const CacheEntry *entry);

/*
 * Waits for the entry's lock: a shared one if it is finished, or else an exclusive one, with which
 * it is emptied for building.
 */
gboolean build_cache_hold(CacheEntry *entry, GError **error);

/* Marks an entry that is ours as finished. Takes DESCRIPTION over. */
gboolean build_cache_finish(CacheEntry *entry, json_t *description, GError **error);

void build_cache_release(CacheEntry *entry);

typedef enum { CACHE_REMOVED, CACHE_IN_USE, CACHE_NOT_REMOVED } CacheRemoval;

/* Removes an entry unless anyone holds it. */
CacheRemoval build_cache_remove(CacheEntry *entry);

/* Removes what nobody holds, longest unused first, until MOST_BYTES are left. 0 is no limit. */
void build_cache_trim(const char *chosen, double most_bytes);

/* A row for each entry. With CLEARS, removes those that nobody holds, and says so in the row. */
Table *build_cache_list(const char *cache, gboolean clears);
