/* An observer of the measured steps. To add one, write a file, and list it in collectors.c. */
#pragma once

#include "model/reach.h"
#include "run/postgres/links.h"
#include "run/run_folder.h"

/* What is observed. It outlasts the collectors. */
typedef struct {
    const GPtrArray *servers; /* Server */
    const Job *job;
    const Coverage *coverage; /* of the build; or NULL */
    RunFolderWriter *writer;
    gboolean is_one_span; /* a single span covers all the steps */
    gboolean samples_waits;
    GHashTable *cpu_seconds; /* these two as in the Instrument */
    double query_seconds;
    double seconds; /* that the steps should take, roughly */
    gint64 paused;  /* microseconds spent in the other sides' turns so far */

    /* Once the steps are over: */
    gboolean has_succeeded;
    gint64 load_start;   /* when the first measured pgbench began, less pauses; or 0 */
    double transactions; /* of every pgbench; NaN if one did not say */
} Observed;

/*
 * A part of the steps whose time is a result: a step with a `time`, a pgbench after its warm-up, or
 * one timed execution of a suite's query. Stretches may be nested, and overlap under `parallel`. If
 * the steps have none, all of them together are one.
 */
typedef struct {
    const Step *step;
    const char *time_metric; /* only for a step with a `time` */
    const char *query;       /* only for a suite's query */
    /* Only under reach: this pgbench runs just to show which lines its start and end execute. */
    gboolean is_rehearsal;
} Stretch;

/*
 * Consecutive stretches, between two moments at which the servers can be read without disturbing a
 * time; run/steps/spans.c has the rules. Spans never overlap. In a suite, a span holds some timed
 * executions of one query.
 */
typedef struct {
    Connections *sessions; /* of the steps; no statement is under way on them */
    const Step *suite;     /* this and the next three only for a query */
    const char *query;
    const Server *server;
    Connections *query_session;

    /* At its end: */
    double transactions; /* of the pgbenches in it; NaN if one did not say */
    int executions;      /* of the query */
    gboolean has_failed;
} Span;

/* Its functions run one at a time, and in the main thread unless they say otherwise. */
typedef struct {
    /* Returns the state that the other functions are given, or NULL to take no part in this run. */
    gpointer (*start)(const Observed *observed);

    /*
     * May be NULL. With `is_frequent` it is called ten times a second, with no LOOK. Otherwise it
     * is called whenever the state of replication is read: before the steps, about once a second,
     * and after them.
     */
    gboolean (*tick)(gpointer state, const Look *look, GError **error);
    gboolean is_frequent;

    /* May be NULL. They run in the step's thread, off its clock, and both get the same pointer. */
    void (*begin_stretch)(gpointer state, const Stretch *stretch);
    void (*end_stretch)(gpointer state, const Stretch *stretch);

    /* The same for a span, which begins before its stretches and ends after them. */
    void (*begin_span)(gpointer state, const Span *span);
    void (*end_span)(gpointer state, const Span *span);

    /* May be NULL. In the step's thread: process PID does nothing timed until the next stretch. */
    void (*rest)(gpointer state, const Server *server, int pid);

    /*
     * May be NULL. Runs in the step's thread, and closes any connection that could block the next
     * step.
     */
    void (*make_way)(gpointer state);

    /*
     * May be NULL. In the step's thread: a suite is done with QUERY. Its PLANNING_MS are NaN if it
     * has no plan. What was gathered of a query that is never named here is to be dropped.
     */
    void (*pass_query)(gpointer state, const Stretch *query, double planning_ms);

    /* May be NULL. SERVER is about to restart, and no step is connected to it. */
    void (*before_restart)(gpointer state, const Server *server, gboolean is_crash);

    /* May be NULL. SERVER has just been started again, and is not yet ready. */
    void (*after_start)(gpointer state, const Server *server);

    /*
     * Records the figures, and frees STATE. Only this and before_restart may end a server's
     * processes.
     */
    void (*finish)(gpointer state, const Observed *observed);
} Collector;

extern const Collector counters_collector, lag_collector, machine_collector, memory_collector,
    waits_collector;
