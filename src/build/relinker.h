/*
 * A private copy of a build, whose server and modules can be linked again in any number of layouts.
 * Each layout replaces the last at the same paths, so neither the disk's use nor a set-up changes.
 */
#pragma once

#include "build/cached_build.h"
#include "process/janitor.h"

typedef struct Relinker Relinker;

/* NULL if the link of BUILD's server is not known. Borrows BUILD, and writes nothing. */
Relinker *relinker_new(const CachedBuild *build);

/* Removes the copy. */
void relinker_free(Relinker *relinker);

/*
 * Gives the copy the layout that is drawn from SEED, in new files, and returns the copy's interned
 * bindir or NULL. JANITOR removes the copy if we are killed. Several relinkers may do this at once.
 */
const char *relinker_link(Relinker *relinker, const char *seed, Janitor *janitor, GError **error);
