/* A branch, or the work that is not yet committed, as a base commit and patches. */
#pragma once

#include "build/patch.h"

/* Strings are interned. */
typedef struct {
    const char *base, *tip;
    const char *upstream; /* the name of a branch that contains the base, for messages */
} Branch;

/*
 * Finds where REV parts from UPSTREAM, and adds to PATCHES one for each commit since. Without an
 * UPSTREAM, it is whichever main line has the most of REV's history.
 */
gboolean branch_read(const char *repository, const char *rev, const char *upstream, Branch *branch,
                     GPtrArray *patches, GError **error);

/*
 * The name of a main line, if the repository has any but none has COMMIT; otherwise NULL. The main
 * lines are master, main and PostgreSQL's stable branches, both its own and those of its remotes.
 */
const char *branch_find_line_without(const char *repository, const char *commit);

/*
 * Adds a patch from HEAD, the commit, to the work tree. Files that git neither tracks nor ignores
 * count if they are below src or contrib, and UNTRACKED gets the interned paths of the others.
 */
gboolean branch_read_uncommitted(const char *repository, const char *head, GPtrArray *patches,
                                 GPtrArray *untracked, GError **error);
