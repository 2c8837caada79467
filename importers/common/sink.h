/* Where an importer puts what it reads. The sink knows what the user said about the file. */
#pragma once

#include "base/reader.h"
#include "base/text.h"
#include "importers/common/placement.h"

typedef enum { SEVENTH_IS_UNKNOWN, SEVENTH_IS_LAG, SEVENTH_IS_RETRIES } SeventhColumn;

/* What the user said about how to read files. Zero means "not said". */
typedef struct {
    const char *format;       /* an importer's name */
    const char *metric;       /* for figures that do not name theirs */
    const char *unit;         /* also for figures that do not name theirs */
    const GPtrArray *columns; /* the titles of a table that has none */
    const GPtrArray *picks;   /* the columns to keep, by title; see picks.h */
    const char *regex;        /* with named groups, for any other format */
    /* Patterns with named groups, for the lines that scripts echo between runs. */
    const GPtrArray *label_regexes;
    LineRange lines; /* the part of each file that is read */
    char decimal_mark;
    SeventhColumn seventh_column;              /* of a pgbench log */
    const char *log_count, *log_from, *log_to; /* patterns to look for in a server's log */
} ImportOptions;

/* One sink serves all the files of an import. */
typedef struct {
    Results *results;
    const ImportOptions *options;
    const Source *source;
    Placement place;      /* an importer may change it as it reads */
    guint runs_seen;      /* in this source */
    GHashTable *headings; /* from a Run to Labels, whose keys are the titles over it */
    /* Whether no other file is read, which could repeat this one's runs or add to them. */
    gboolean has_one_source;
    /* Set while a source is being read, to give it its size and hash. */
    SourceRecorder *recorder;

    /* Private. */
    gboolean batches_any_run; /* runs without an id may go in batches; see sink_allow_batches() */
    guint runs_before, figures_seen;
    guint64 text_before;
    gsize bytes_before;
    GPtrArray *untitled; /* the runs that are yet to be put in `headings`, with no titles */
    Placer *placer;
    GHashTable *joined;
    TextPool *ids;
    GArray *unfinished;
    GPtrArray *deferred;
    GArray *echoes;
} Sink;

Sink *sink_new(Results *results, const ImportOptions *options);

/* A sink for runs that will be copied to SINK, and count towards its memory. The caller frees its
 * results. */
Sink *sink_new_trial(const Sink *sink);

void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

void sink_begin_source(Sink *sink, const Source *source, const Placement *place);

/* Finds the lines of the source's TEXT that match --label-regex. They label the runs after them. */
gboolean sink_find_labels(Sink *sink, const char *text, GError **error);

/* Call after the last source: does what was deferred, and fails the runs that no source finished.
 */
gboolean sink_finish(Sink *sink, GError **error);

/*
 * For figures that several files add up to. sink_defer() has EMIT called with STATE after the last
 * source, with the sink's source and place as they are now. sink_pending() finds the STATE that was
 * deferred for the same run and node, or NULL.
 */
typedef gboolean (*SinkEmit)(gconstpointer state, Sink *sink, Run *run, GError **error);
void sink_defer(Sink *sink, Run *run, gpointer state, SinkEmit emit, GDestroyNotify release);
gpointer sink_pending(const Sink *sink, const Run *run);

/*
 * The run that starts at LINE. LABELS, such as a benchmark's name, identify its case. So do
 * PARAMETERS, unless the user has declared the case.
 */
Run *sink_run(Sink *sink, int line, const Labels *labels, const Labels *parameters, GError **error);

/*
 * Takes over RUN from a trial sink, which is quicker than copying it. RUN must have no details, its
 * metrics must be this sink's, and the place must have no `run` or `join_key`.
 */
gboolean sink_adopt_run(Sink *sink, Run *run, GError **error);

/*
 * Records the TITLES of the headings over RUN, if any. `headings` is complete only after
 * sink_finish().
 */
void sink_headings(Sink *sink, Run *run, const Labels *titles);

/* Fails once the sources have given more runs, names or labels than one import may have. */
gboolean sink_check_size(const Sink *sink, int line, GError **error);

const Metric *sink_metric(Sink *sink, Metric metric);

/* Shorthands for the metrics of a format. */
#define HEADLINE_RATE(name) ((Metric){name, name, BETTER_HIGHER, TRUE})
#define HEADLINE_DURATION(name) ((Metric){name, "ms", BETTER_LOWER, TRUE})
#define DURATION(name) ((Metric){name, "ms", BETTER_LOWER})
#define COUNT(name) ((Metric){name, "", BETTER_NEITHER})

/* Fails if the run has a figure for this metric and node already. */
gboolean sink_figure(Sink *sink, Run *run, const Metric *metric, double value, int line,
                     GError **error);

/* Adds PART, on the sink's node, with a VALUE unless that is NaN. Fails if the run has it. */
gboolean sink_part(Sink *sink, Run *run, Part part, double value, int line, GError **error);

/* Adds the POINTS, unless there are none or the run has this series from another file. */
void sink_series(Sink *sink, Run *run, const Metric *metric, const GArray *points);

/* Gives RUN's variant the FACTS that it lacks. A trial sink keeps them with the run instead. */
void sink_variant_facts(Sink *sink, Run *run, const Labels *facts);
#define FACTS_OF_VARIANT "variant"

/* Makes a `join_key` of a run's ID. Unlike an interned key, it is freed with the run's batch. */
const char *sink_id_key(Sink *sink, const char *id);

/*
 * Hands over the runs so far if they fill a batch; see model/batches.h. They must all be whole.
 * Runs without an id stay in memory, unless sink_allow_batches() was called.
 */
gboolean sink_make_room(Sink *sink, GError **error);

/*
 * Promises that the source has been read to its end, and that no later line will add to a run or
 * move it to another revision.
 */
void sink_allow_batches(Sink *sink);

/* Marks RUN as failed, so that none of its figures count. */
void sink_fail(Sink *sink, Run *run, const char *reason);

/* Fails the run, unless another file gives it a figure for the same node. */
void sink_unfinished(Sink *sink, Run *run, const char *reason);

/* Adds a warning that stays with the run, and shows in every comparison that uses the run. */
void sink_note(Sink *sink, Run *run, const char *note);

/* Bad input at LINE of the source. Returns FALSE. */
gboolean sink_error(const Sink *sink, GError **error, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
