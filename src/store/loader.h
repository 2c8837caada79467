/* What load.c, load_runs.c and supply.c share. */
#pragma once

#include "model/run_cursor.h"
#include "store/db.h"

typedef enum { VARIANTS, METRICS, SOURCES, LABEL_SETS, MACHINES, CONTENTS, KIND_COUNT } Kind;

/* Runs of one revision with consecutive ids, so that their rows lie together in each table. */
typedef struct {
    gint64 first_id;
    guint count;
} Page;

/* Reads from one experiment. */
typedef struct {
    Store *store;
    Results *results;
    LoadFlags flags;
    GHashTable *objects[KIND_COUNT]; /* by row id, or contents by their hash */
    gint64 experiment_id;            /* the experiment whose metrics are loaded */
    GArray *pages;                   /* Page: all the runs of the revisions that are loaded */
} Loader;

Loader *loader_new(Store *store, LoadFlags flags, Results *results);
void loader_free(Loader *loader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loader, loader_free)

/* Loads the revisions at ADDRESS without their runs, which it only adds to `pages`. */
void loader_add_revisions(Loader *loader, Address address);

/* Adds to `pages` the runs of a revision, in the order in which they were stored. */
void loader_find_pages(Loader *loader, gint64 revision_id);

/* Adds the machines of all the pages to the results, ahead of their runs. */
void loader_add_machines(Loader *loader);

/* Adds the runs of PAGE to HOLDER. What they point to is in the loader's own results. */
void loader_read_page(Loader *loader, Page page, RunDepth depth, Results *holder);

/* Adds the runs of all the pages to the results, in batches if someone takes those. */
void loader_read_pages(Loader *loader);

static inline gpointer loader_remember(Loader *loader, Kind kind, gint64 id, gconstpointer object)
{
    g_hash_table_insert(loader->objects[kind], ID_TO_POINTER(id), (gpointer)object);
    return (gpointer)object;
}
