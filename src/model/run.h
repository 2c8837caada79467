/* A run with its figures, and what can be asked of it. A Results owns it and makes any changes. */
#pragma once

#include "model/provenance.h"
#include "model/revision.h"
#include "model/source.h"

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
#define PART_SCRIPT "script" /* of a workload, at the size that it ran with */
/* Stands in place of the result, order and rows, if two executions gave different ones. */
#define PART_UNSTEADY "unsteady"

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

/* About what its points take in memory. */
static inline gsize series_bytes(const Series *series)
{
    enum { ARRAY_BYTES = 80 };
    return ARRAY_BYTES + series->points->len * sizeof(Point);
}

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

/*
 * Followed by the name of a `time`. The facts are what its sql steps returned: PART_RESULT,
 * PART_ORDER and PART_ROWS.
 */
#define FACTS_RESULT_PREFIX "result:"

/* The ERRORs that the servers raised during the run's commands, if there were any. */
#define FACTS_ERRORS "errors"
#define ERRORS_COUNT "count"
#define ERRORS_FIRST "first" /* the message of the first error */

/* Starts the session of the runs that a path pattern has numbered. */
#define PATTERN_SESSION "pattern "

/*
 * The fields that most runs lack. They are kept out of Run, so that a million bare runs take little
 * memory.
 */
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

/*
 * Why the run counts for no verdict even if it passed, or NULL. A run under an instrument is
 * excluded too, since the instrument distorts its figures.
 */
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

/*
 * Whether RUN has counts of instructions, and has neither failed nor been excluded by a person. The
 * counts are the only figures of such a run that get verdicts.
 */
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
