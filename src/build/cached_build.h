/* Programs that were built into the cache, and that no clearing removes while this exists. */
#pragma once

#include "build/cache.h"

/* In the entry of a build with patches: the paths in its "tree" that they changed, a line each. */
#define CHANGED_PATHS_FILE "changed"

typedef struct {
    CacheEntry entry;
    char *prefix;          /* holds all that was installed */
    const char *bindir;    /* below the prefix; interned, since it becomes a fact of a variant */
    GPtrArray *link_lists; /* the paths of what links.sh wrote; a later link replaces an earlier */
} CachedBuild;

/* The build in ENTRY, which is finished, and whose lock it takes over. BINDIR is as "/bin". */
CachedBuild *cached_build_new(CacheEntry *entry, const char *bindir);
void cached_build_free(CachedBuild *build);

/* Frees BUILD, and removes it from the cache unless another process uses it. */
void cached_build_discard(CachedBuild *build);
