/* The results database. Every function here is one transaction. */
#pragma once

#include "model/results.h"
#include "model/table.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,   /* it must exist */
    STORE_UPDATE, /* it must exist */
    STORE_CREATE, /* it is made if need be */
    STORE_COPY,   /* a private copy is read, so that not even a migration changes the file */
} StoreAccess;

/* Brings an older database up to date. Refuses a newer or foreign one, untouched. */
Store *store_open(const char *path, StoreAccess access, GError **error);

/* Whether PATH is a file that starts as an SQLite database does. */
gboolean store_is_database(const char *path);

void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* What to do with a source that is stored under the same name, but with other contents. */
typedef enum { REWRITE_REFUSE, REWRITE_REPLACE, REWRITE_APPEND } RewritePolicy;

typedef struct {
    guint added, known; /* runs */
} SaveCounts;

/*
 * Adds the runs that are new. Every revision of RESULTS must name its experiment; one without a
 * name of its own gets that of the revision that it joins or starts.
 */
gboolean store_save(Store *store, Results *results, RewritePolicy policy, SaveCounts *counts,
                    GError **error);

typedef enum {
    LOAD_SERIES = 1 << 0,
    LOAD_CONTENTS = 1 << 1,      /* the bytes of the sources */
    LOAD_ALL_REVISIONS = 1 << 2, /* oldest first, where no revision is named */
} LoadFlags;

/* Adds to RESULTS the named REVISION of EXPERIMENT, or the newest if that is NULL. */
gboolean store_load(Store *store, const char *experiment, const char *revision, LoadFlags flags,
                    Results *results, GError **error);

gboolean store_has_revision(Store *store, const char *experiment, const char *revision,
                            gboolean *exists, GError **error);

/*
 * Sets aside the runs of a revision whose ids start with PREFIXES, or with a NULL REASON takes them
 * back. Changes nothing unless each prefix names exactly one run.
 */
gboolean store_exclude(Store *store, const char *experiment, const char *revision,
                       const GPtrArray *prefixes, const char *reason, GError **error);

/* The names of the experiments, interned. */
GPtrArray *store_experiments(Store *store, GError **error);

/* A row for each revision of the experiments that match NAME, a glob; NULL for all. */
Table *store_list(Store *store, const char *name, GError **error);

/* Runs a user's query, which can change nothing. */
Table *store_query(Store *store, const char *sql, GError **error);
