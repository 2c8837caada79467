/* The files under a path, in natural order. */
#pragma once

#include "base/stream.h"

typedef struct {
    const char *name;       /* relative to the current folder */
    Stream *stream;         /* NULL in a listing */
    gboolean was_named;     /* by the user, rather than found in a folder */
    gint64 size;            /* 0 if unknown */
    gboolean is_run_folder; /* one that the harness left, which is read as a whole */
} WalkEntry;

typedef gboolean (*WalkVisit)(gpointer visitor, const WalkEntry *entry, GError **error);

/* Visits each file until VISIT fails. Hidden files in folders are passed over. */
gboolean walk_path(const char *path, WalkVisit visit, gpointer visitor, GError **error);

/* Adds the interned names that walk_path() would visit to NAMES. */
gboolean walk_list(const char *path, GPtrArray *names, GError **error);
