/* Files that are too large to be put together in memory first. */
#pragma once

#include <glib.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* A file in $TMPDIR that has no name, and so goes when it is closed or we are killed. */
FILE *scratch_open(GError **error);

/* Flushes SCRATCH, and fails if any write to it has failed. */
gboolean scratch_check(FILE *scratch, GError **error);

/* A file that gets its name only once it is whole. */
typedef struct {
    FILE *file;
    char *path;
    char *temporary; /* NULL for a pipe or a device, which is written directly */
} Draft;

Draft *draft_open(const char *path, GError **error);
gboolean draft_finish(Draft *draft, GError **error);

/* Also removes the temporary file of a draft that was not finished. */
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
