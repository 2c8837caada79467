/*
 * Runs and their figures in memory: what importers produce, the store keeps and analysis reads.
 *
 * A Results owns every object reached from it. Every `const char *` in them but a run's id is
 * interned, so names are compared as pointers; functions here intern what they are given.
 */
#pragma once

#include "model/run_memory.h"

typedef struct Batches Batches;
typedef struct RunSupply RunSupply;

typedef struct {
    GPtrArray *revisions, *machines, *metrics, *sources, *runs;
    GPtrArray *notices;  /* what the user should be told about the reading */
    GPtrArray *accounts; /* owned texts that say how each file was read, where that was inferred */
    GHashTable *revision_index, *metric_index, *metric_names, *machine_index, *citation_index;
    /* The results will only be stored or written out; see results_enter(). */
    gboolean is_in_transit;
    gconstpointer scope;
    Arena arena;
    RunMemory *run_memory;
    Batches *batches;  /* borrowed; if set, `runs` has only the latest batch; see batches.h */
    RunSupply *supply; /* if set, `runs` is empty and a cursor fetches them; see run_cursor.h */
    void (*free_supply)(RunSupply *supply);
} Results;

#define DEFAULT_VARIANT "default"
#define CONTROL_VARIANT "control"

Results *results_new(void);

/* For runs that are only read to be copied into RESULTS. The two keep their runs in one memory. */
Results *results_new_trial(const Results *results);

void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* Always a new revision. */
Revision *results_add_revision(Results *results, const char *experiment, const char *name,
                               const char *date);

/*
 * Adds a copy of REVISION, which may belong to other results. The copy has the same facts and
 * variants, and shares the plan.
 */
Revision *results_copy_revision(Results *results, const Revision *revision);

/* These find the object, or add it. A revision without a NAME is found by its DATE. */
Revision *results_revision(Results *results, const char *experiment, const char *name,
                           const char *date);
Variant *results_variant(Results *results, Revision *revision, const char *name);
Machine *results_machine(Results *results, const char *name);

/* Finds a metric by name and unit, or adds it. A stated direction replaces an unstated one. */
Metric *results_metric(Results *results, Metric metric);

/* Always a new metric, which results_metric() will not find. */
Metric *results_add_metric(Results *results, Metric metric);

/*
 * Says which experiment or revision is being read. If `is_in_transit` is set, metrics of an earlier
 * SCOPE are then no longer found, since a "score" there may have the opposite direction.
 */
void results_enter(Results *results, gconstpointer scope);

/* The first metric with this interned NAME, or NULL. */
const Metric *results_metric_named(const Results *results, const char *name);

Source *results_add_source(Results *results, Source source);

/* The source called NAME that CITED_IN cites. */
const Source *results_cited_source(Results *results, const Source *cited_in, const char *name);

Run *results_add_run(Results *results, Variant *variant, const Labels *labels, Origin origin);

/* Gives the run a copy of ID, which may be NULL. Ids are too many to be interned. */
void results_identify_run(Results *results, Run *run, const char *id);

/* Frees all the runs, and nothing else. */
void results_drop_runs(Results *results);

/* Returns FALSE, and adds nothing, if the run has a figure for that metric, node and part. */
gboolean results_add_figure(Results *results, Run *run, Figure figure);

/* Finds the run's part with this metric, node and labels, or adds it. Returns Figure's `part`. */
guint results_part(Results *results, Run *run, Part part);

/* Finds the run's series, or adds it. */
Series *results_series(Results *results, Run *run, const Metric *metric, const char *node,
                       const Source *source);

void results_add_origin(Results *results, Run *run, Origin origin);
void results_set_facts(Results *results, Run *run, const char *node, const char *kind,
                       const Labels *facts);
RunDetails *results_edit_run(Results *results, Run *run);

/* Gives the run a copy of PROVENANCE, unless that is empty. */
void results_set_provenance(Results *results, Run *run, Provenance provenance);

/* Adds a sentence to the run's note. */
void results_note_run(Results *results, Run *run, const char *note);

void results_notice(Results *results, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Drops the runs for which KEEP is FALSE. */
void results_filter(Results *results, gboolean (*keep)(const Run *run, gconstpointer data),
                    gconstpointer data);

/* A table from each Revision that has runs to an array of them. */
GHashTable *results_group_by_revision(const Results *results);

/* The revision with the latest date, the last among equals; NULL if no revision has variants. */
Revision *results_newest_revision(const Results *results);

/*
 * Sets which metrics are primary, as the newest revision's facts say. Results in transit are left
 * alone, so the store keeps what the importers said.
 */
void results_choose_primary(Results *results);
