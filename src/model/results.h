/*
 * Runs and their figures in memory: what importers produce, the store keeps and analysis reads.
 *
 * A Results owns every object reached from it. Every `const char *` in them but a run's id is
 * interned, so names are compared as pointers; functions here intern what they are given.
 */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "model/labels.h"
#include "model/metric.h"
#include "model/provenance.h"
#include "model/source.h"
#include "model/stored_plan.h"

/* One execution of an experiment. */
typedef struct {
    const char *experiment; /* NULL until someone names it */
    const char *name;       /* likewise */
    const char *date;       /* likewise */
    const Labels *facts;    /* title, description, workload, ... */
    GPtrArray *variants;    /* Variant, in the order declared */
    StoredPlan *plan;       /* a reference; NULL if it was imported, and not run */
} Revision;

typedef struct {
    Revision *revision;
    const char *name;
    const char *commit;  /* or NULL */
    const Labels *facts; /* version, configure flags, patches, ... */
} Variant;

typedef struct {
    const char *name;
    const Labels *facts; /* cpu, cores, memory, ... */
} Machine;

typedef struct Figure {
    struct Figure *next;
    const Metric *metric;
    const char *node; /* "" when there is only one place */
    const Source *source;
    double value;
    int line;
    guint part; /* its place among the run's parts, from 1; 0 if it has no labels of its own */
} Figure;

/* One of several like figures of a run, such as a query's time. If it failed, it has no Figure. */
typedef struct {
    const Metric *metric;
    const char *node;
    const Labels *labels; /* added to the run's; never empty */
    const Labels *facts;
} Part;

#define PART_ERROR "error" /* why it failed */
#define PART_PLAN "plan"
#define PART_PLAN_SHAPE "plan_shape" /* a hash that leaves out the costs */
#define PART_RESULT "result"         /* a hash of the rows, whatever their order */
#define PART_ORDER "order"           /* a hash of their order under ORDER BY, ties aside */
#define PART_ROWS "rows"
#define PART_SCRIPT "script"     /* of a workload, at the size that it ran with */
#define PART_UNSTEADY "unsteady" /* in place of those three, if two executions differed */

typedef struct {
    double seconds, value;
} Point;

/* A metric over the time of one run. Never a set of repetitions. */
typedef struct {
    const Metric *metric;
    const char *node;
    const Source *source;
    GArray *points; /* Point, in time order */
} Series;

/* Where a run is written. */
typedef struct {
    const Source *source;
    int line;
} Origin;

/* Facts of one KIND about one node in one run, such as its settings. */
typedef struct {
    const char *node;
    const char *kind;
    const Labels *facts;
} RunFacts;

#define FACTS_PARAMETERS "parameters" /* of the benchmark program */
#define FACTS_SETTINGS "settings"     /* of the server, where someone set them */
#define FACTS_DEFAULTS "defaults"     /* the server's other settings */
#define FACTS_ORIGIN "origin"         /* its "title" where it was first read */

/* Of a run under an instrument that was limited to some queries of a suite. */
#define FACTS_INSTRUMENT "instrument"
#define INSTRUMENT_QUERIES "queries" /* as in RoundSpan */

/* With the name of a `time`: what its sql steps gave, as PART_RESULT, PART_ORDER and PART_ROWS. */
#define FACTS_RESULT_PREFIX "result:"

/* The ERRORs that the servers raised during the run's commands, if there were any. */
#define FACTS_ERRORS "errors"
#define ERRORS_COUNT "count"
#define ERRORS_FIRST "first" /* its message */

/* Starts the session of the runs that a path pattern has numbered. */
#define PATTERN_SESSION "pattern "

/* What most runs lack. Apart from Run, so that a million bare figures stay small. */
typedef struct {
    const char *uuid;             /* given when the run is stored; see results_identify_run() */
    const char *failure;          /* why it failed, or NULL */
    const char *exclusion;        /* why someone set it aside, or NULL; see run_exclusion() */
    const char *session;          /* a round pairs runs only within one session */
    const char *started;          /* a date, or NULL */
    double seconds;               /* machine time spent on it, or 0 */
    int sequence;                 /* its place in the order of execution, from 1, or 0 */
    const char *note;             /* a warning from reading it, or NULL */
    GArray *more_origins;         /* Origin */
    GPtrArray *series;            /* Series */
    GPtrArray *facts;             /* RunFacts */
    GPtrArray *parts;             /* Part */
    const Provenance *provenance; /* use run_provenance() or results_set_provenance() */
    /* Only in the views that analysis makes of a run with parts. */
    const struct Run *whole;
    const Part *part;
    gboolean is_count; /* its figure is a count of instructions, and it is no run of the study */
} RunDetails;

typedef struct Run {
    Variant *variant;
    const Labels *labels;
    const Machine *machine; /* or NULL */
    Figure *figures;        /* in the order recorded */
    RunDetails *details;    /* use run_details() or results_edit_run() */
    Origin origin;
    int round;  /* from 1; 0 if the runs were not interleaved */
    int number; /* as the user numbered it, or 0 */
} Run;

#define FIGURES_FOREACH(figure, run)                                                               \
    for (const Figure *figure /* NOLINT(bugprone-macro-parentheses) */ = (run)->figures; figure;   \
         (figure) = (figure)->next)

typedef struct Batches Batches;
typedef struct RunSupply RunSupply;

typedef struct {
    GPtrArray *revisions, *machines, *metrics, *sources, *runs;
    GPtrArray *notices;  /* what the user should be told about the reading */
    GPtrArray *accounts; /* owned: how each file was read, where that was inferred */
    GHashTable *revision_index, *metric_index, *metric_names, *machine_index, *citation_index;
    gboolean is_in_transit; /* only to be stored or written out; see results_enter() */
    gconstpointer scope;
    GPtrArray *details;
    Arena arena, run_arena;
    Batches *batches;  /* borrowed; if set, `runs` has only the latest batch; see batches.h */
    RunSupply *supply; /* if set, `runs` is empty and a cursor fetches them; see run_cursor.h */
    void (*free_supply)(RunSupply *supply);
} Results;

#define DEFAULT_VARIANT "default"
#define CONTROL_VARIANT "control"

Results *results_new(void);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* Always a new revision. */
Revision *results_add_revision(Results *results, const char *experiment, const char *name,
                               const char *date);

/* A new revision with the facts and variants of one from any results, and the same plan. */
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
 * Says which experiment or revision is being read. Results in transit then find no metric of
 * another SCOPE, whose "score" may have the opposite direction.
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

/* Whether METRIC is primary in REVISION, whose experiment file may have chosen. */
gboolean revision_is_primary(const Revision *revision, const Metric *metric);

/* Makes the metrics primary as the newest revision has them. The store keeps them as they were. */
void results_choose_primary(Results *results);

/* The whole number that is its fact under KEY, or 0. */
int revision_count(const Revision *revision, const char *key);

/* Whether both were run, and were started with different experiments. */
gboolean revisions_differ_in_fingerprint(const Revision *a, const Revision *b);

/* Whether the variant called NAME is only the baseline over again. */
gboolean revision_is_control(const Revision *revision, const char *name);

/* "NAME@REVISION", or as much of that as is known. */
const char *revision_title(const Revision *revision);

/* Never NULL. */
static inline const RunDetails *run_details(const Run *run)
{
    static const RunDetails none;
    return run->details ? run->details : &none;
}

/* Never NULL. */
static inline const Provenance *run_provenance(const Run *run)
{
    static const Provenance none;
    return run_details(run)->provenance ? run->details->provenance : &none;
}

/* Why the run counts for no verdict even if it passed, or NULL. An instrument distorts figures. */
static inline const char *run_exclusion(const Run *run)
{
    const char *instrument = run_provenance(run)->instrument;
    if (instrument && !run_details(run)->exclusion)
        return instrument_exclusion(instrument);
    return run_details(run)->exclusion;
}

static inline gboolean run_is_ok(const Run *run)
{
    return !run_details(run)->failure && !run_exclusion(run);
}

/* Whether it has counts of instructions that stand. They alone of such a run get verdicts. */
static inline gboolean run_has_counts(const Run *run)
{
    return instrument_counts(run_provenance(run)->instrument) && run->figures &&
           run_details(run)->parts && !run->details->failure && !run->details->exclusion;
}

guint run_figure_count(const Run *run);
const char *run_status(const Run *run); /* "ok", "failed" or "excluded" */

/* The part that FIGURE is the value of, or NULL. */
const Part *run_part_of(const Run *run, const Figure *figure);

/* FIGURE's own labels, without the run's. */
const Labels *run_figure_labels(const Run *run, const Figure *figure);

/* The origin at INDEX, or NULL past the last. */
const Origin *run_origin(const Run *run, guint index);

/* Whether FIGURE has more than three decimals, which few programs print. */
gboolean figure_is_exact(const Figure *figure);

/*
 * A hash of the run's case, place in its file and figures, if those are too exact to occur twice by
 * chance; else NULL.
 */
const char *run_signature(const Run *run);

/* A name that lets the user find the run: "round 3", "run 2" or "head.log:14". */
const char *run_title(const Run *run);
char *run_title_new(const Run *run); /* the same, not interned */

/* These return NULL if the run has no such thing. A NULL NODE matches any. */
const Figure *run_figure(const Run *run, const char *metric_name, const char *node);
const Series *run_series(const Run *run, const char *metric_name, const char *node);
const Labels *run_facts(const Run *run, const char *node, const char *kind);
const char *run_instrumented_queries(const Run *run);
