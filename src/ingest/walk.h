/* The files under a path: a folder's in natural order, and an archive's in its own. */
#pragma once

#include "base/stream.h"

typedef struct {
    const char *name;       /* interned; from the current folder, and a.zip/b.log for a member */
    Stream *stream;         /* decompressed; NULL for a run folder */
    gboolean was_named;     /* by the user, rather than found in a folder or an archive */
    gboolean is_run_folder; /* one that the harness left, which is read as a whole */
    GHashTable *members;    /* for such a folder inside an archive: see manifest_load() */
} WalkEntry;

typedef gboolean (*WalkVisit)(gpointer visitor, const WalkEntry *entry, GError **error);

/* DONE bytes of the file NAME have been read. SIZE is 0 if unknown. */
typedef void (*WalkProgress)(const char *name, guint64 done, guint64 size);

typedef struct Walker Walker;

/* PROGRESS may be NULL. */
Walker *walker_new(WalkProgress progress);
void walker_free(Walker *walker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walker, walker_free)

/* A listing only looks at the files' names and starts, so a pipe can still be read afterwards. */
typedef enum { WALK_READING, WALK_LISTING } WalkMode;

/* Visits each file until VISIT fails. Hidden files in folders and archives are passed over. */
gboolean walk_path(Walker *walker, const char *path, WalkMode mode, WalkVisit visit,
                   gpointer visitor, GError **error);
