/*
 * Goes over the runs of a Results, whether they are in memory or were left in the database. This is
 * how an export of any size is written by code that knows no database.
 */
#pragma once

#include "model/results.h"

typedef enum {
    RUNS_WHOLE,
    RUNS_WITHOUT_FIGURES, /* much quicker: the origins, figures and series may be left out */
    RUNS_WITH_FACTS,      /* the same, and runs with neither facts nor parts may be skipped */
} RunDepth;

/* Runs that are fetched as they are needed. The store implements it, and the Results own it. */
struct RunSupply {
    /* Adds the runs of page NUMBER, from 0, to PAGE. Returns FALSE past the end or on an error. */
    gboolean (*fetch)(RunSupply *supply, guint number, RunDepth depth, Results *page);
    GError *error;
};

typedef struct RunCursor RunCursor;

RunCursor *run_cursor_new(const Results *results, RunDepth depth);
void run_cursor_free(RunCursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunCursor, run_cursor_free)

/* NULL at the end. The run is valid until the next call. */
const Run *run_cursor_next(RunCursor *cursor);

/* Runs the statement with RUN set to each run of RESULTS. */
#define RUNS_FOREACH(run, results, depth)                                                          \
    for (g_autoptr(RunCursor) run##_cursor = run_cursor_new(results, depth); run##_cursor;         \
         run_cursor_free(g_steal_pointer(&run##_cursor)))                                          \
        for (const Run *run /* NOLINT(bugprone-macro-parentheses) */;                              \
             ((run) = run_cursor_next(run##_cursor));)

/* Fails if an error has ended any cursor early. Call it before keeping what was written. */
gboolean run_cursors_check(const Results *results, GError **error);
