/* The results database. Every function here is one transaction, and so is the life of a Saver. */
#pragma once

#include "model/computed_table.h"
#include "model/results.h"
#include "model/table.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,   /* it must exist */
    STORE_UPDATE, /* it must exist */
    STORE_CREATE, /* it is made if need be */
    STORE_MERGE,  /* it is checked for damage, and then read from a private copy */
} StoreAccess;

/*
 * A writer upgrades an older database, and a reader upgrades a private copy of it. A newer or
 * foreign database is refused untouched.
 */
Store *store_open(const char *path, StoreAccess access, GError **error);

/* Has LISTENER called, once for each wait, when a database has been locked for a second. */
void store_tell_of_waits(void (*listener)(const char *format, ...));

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

/* The same for results whose runs come in batches; see model/batches.h. */
typedef struct Saver Saver;

/* The database is locked from the first batch on. STORE may still be used to read. */
Saver *saver_new(Store *store, Results *results, RewritePolicy policy);

/* Stores the runs that are in memory. After a failure the saver can only be freed. */
gboolean saver_add_batch(Saver *saver, GError **error);

/*
 * Stores the last runs and the final facts of revisions, machines and metrics, and commits. COUNTS
 * may be NULL.
 */
gboolean saver_commit(Saver *saver, SaveCounts *counts, GError **error);

/* Rolls back every batch, unless saver_commit() has succeeded. */
void saver_free(Saver *saver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saver, saver_free)

typedef enum {
    LOAD_SERIES = 1 << 0,
    LOAD_CONTENTS = 1 << 1,      /* the bytes of the sources */
    LOAD_ALL_REVISIONS = 1 << 2, /* oldest first, where no revision is named */
} LoadFlags;

/* Adds to RESULTS the named REVISION of EXPERIMENT, or the newest if that is NULL. */
gboolean store_load(Store *store, const char *experiment, const char *revision, LoadFlags flags,
                    Results *results, GError **error);

typedef struct {
    const char *experiment;
    const char *revision; /* or NULL */
} Address;

/*
 * Does store_load() for each of the COUNT ADDRESSES. If they have more than MOST_HELD runs, RESULTS
 * get a RunSupply in their place, and nobody can write to the database until RESULTS are freed.
 * STORE is consumed, even on failure.
 */
gboolean store_load_on_demand(Store *store, const Address *addresses, guint count, LoadFlags flags,
                              guint most_held, Results *results, GError **error);

/* Adds to RESULTS up to COUNT revisions that come just before the stored REVISION, oldest first. */
gboolean store_load_earlier(Store *store, const Revision *revision, int count, Results *results,
                            GError **error);

/*
 * Sets *NAME to ADDRESS's revision if one has that name, and otherwise to the newest revision up to
 * DATE.
 */
gboolean store_revision_as_of(Store *store, Address address, const char *date, const char **name,
                              GError **error);

gboolean store_has_revision(Store *store, const char *experiment, const char *revision,
                            gboolean *exists, GError **error);

/*
 * Excludes, for REASON, the runs of a revision whose ids start with PREFIXES. A NULL REASON
 * includes them again. Changes nothing unless each prefix names exactly one run.
 */
gboolean store_exclude(Store *store, const char *experiment, const char *revision,
                       const GPtrArray *prefixes, const char *reason, GError **error);

/* The names of the experiments, interned. */
GPtrArray *store_experiments(Store *store, GError **error);

/*
 * A NULL field does not filter. A single run must meet `commit`, `machine`, `labels` and `settings`
 * together.
 */
typedef struct {
    const char *name;          /* of the experiment; a glob */
    const char *since, *until; /* dates, both included */
    const char *commit;        /* the first digits of a commit */
    const char *machine;
    const GPtrArray *labels;   /* Labels of one pair each; those with one key are alternatives */
    const GPtrArray *settings; /* in the same form; an empty value matches any that someone set */
} ListFilter;

/* A row for each revision that passes FILTER. */
Table *store_list(Store *store, const ListFilter *filter, GError **error);

/* The same revisions, summed up in a row for each experiment. */
Table *store_list_experiments(Store *store, const ListFilter *filter, GError **error);

/* Runs a user's query, which can change nothing. PARAMETERS must be just those that it names. */
Table *store_query(Store *store, const char *sql, const Labels *parameters,
                   const ComputedTable *computed, GError **error);

/* Fails if NAME is taken. */
gboolean store_rename(Store *store, const char *experiment, const char *name, GError **error);

/* If one of REVISION's RUNS is stored under another experiment, moves REVISION to that one. */
gboolean store_follow_rename(Store *store, Revision *revision, const GPtrArray *runs,
                             GError **error);

/* What removing a revision, or a whole experiment, deletes. */
typedef struct {
    const char *experiment;
    const char *revision; /* NULL for all */
    Table *revisions;     /* a row for each */
    gint64 runs, figures, sources;
    gboolean ends_experiment; /* no revision is left */
} Removal;

/* Changes nothing. A NULL REVISION means all of them, and not the newest. */
Removal *store_plan_removal(Store *store, const char *experiment, const char *revision,
                            GError **error);

/* Refuses if the plan is out of date, so that nothing is deleted unseen. */
gboolean store_remove(Store *store, const Removal *plan, GError **error);

void removal_free(Removal *removal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Removal, removal_free)
