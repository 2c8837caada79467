/* What the files that save results share: save.c, save_run.c, match.c and ids.c. */
#pragma once

#include "store/pooling.h"
#include "store/sources.h"

/* The stored revision that a Revision is being saved into. */
typedef struct {
    gint64 experiment_id, revision_id;
    gboolean has_jobs, has_abridged_source;
    gboolean has_new_headings; /* see sections.h */
    Sources *sources;
    GHashTable *metrics; /* those that its runs have used */
} Target;

typedef struct {
    gint64 experiment_id;
    const Metric *metric;
} MetricUse;

struct Saver {
    Store *store;
    Results *results;
    RewritePolicy policy;
    SaveCounts counts;
    guint batches;       /* how many have begun */
    GHashTable *ids;     /* of the variants, machines, metrics and sets of labels saved so far */
    GHashTable *matched; /* the stored runs that an incoming run has been matched with */
    gint64 first_added;  /* the runs from this id on are of this save */
    gint64 last_run_id;  /* 0 until a run is added */
    guint32 uuid_start;  /* see make_uuid() */
    GHashTable *taken;   /* see revision_choose() */
    GHashTable *targets; /* by Revision */
    Target *target;      /* of the run being saved */
    GArray *metric_uses; /* MetricUse, in the order of first use */
    Pooling *pooling;
    gboolean has_superseded; /* see originals.h */
};

/* The row id of an OBJECT that has been saved, or 0. */
gint64 saver_known_id(const Saver *saver, gconstpointer object);
gint64 saver_remember_id(Saver *saver, gconstpointer object, gint64 id);

/*
 * These find the object's row, or add it. They return 0 for a NULL machine, an unknown build, and a
 * figure with no labels of its own.
 */
gint64 saver_label_set_id(Saver *saver, const Labels *labels);
gint64 saver_machine_id(Saver *saver, const Machine *machine);
gint64 saver_build_id(Saver *saver, const BuildIdentity *build);
gint64 saver_metric_id(Saver *saver, const Metric *metric);
gint64 saver_own_labels_id(Saver *saver, const Run *run, const Figure *figure);

/* The source that FIGURE was read from, and not one that an export cites for it. */
static inline const Source *figure_real_source(const Figure *figure)
{
    return figure->source->cited_in ? figure->source->cited_in : figure->source;
}

/* The stored run that RUN repeats, or 0. Sets *ADDS_SOMETHING if any of RUN is not stored yet. */
gint64 saver_match_run(Saver *saver, const Run *run, gboolean *adds_something);

/* Saves RUN into `target`, unless it is stored already. */
void saver_save_run(Saver *saver, const Run *run);
