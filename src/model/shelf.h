/*
 * Runs that wait in a scratch file, so that a command which only moves them needs little memory.
 *
 * What a run points to, such as its variant and its metrics, stays in its Results. So the file
 * holds plain structs, which mean nothing to another process.
 */
#pragma once

#include "model/results.h"

enum { SHELF_HELD_BYTES = 80 * 1024 * 1024 };

/* Lets the runs of RESULTS leave `runs` once they take about MOST_HELD bytes. */
void shelf_attach(Results *results, gsize most_held);

/*
 * Whether shelf_put() is worth calling. Ask only when every run is whole. Runs without an id are
 * never shelved, since a later file may add to them.
 */
gboolean shelf_is_due(Results *results);

/* Moves all the runs to the shelf. Pointers to them are void. */
gboolean shelf_put(Results *results, GError **error);

/* Keeps the runs that are in memory there, for a caller who points to them. */
void shelf_bar(Results *results);

guint shelf_count(const Results *results);

/* Puts every run that has no machine, shelved or not, on the one called NAME. */
void shelf_give_machine(Results *results, const char *name);

/* Goes over the shelved runs and then the others, in the order in which they were added. */
typedef struct RunCursor RunCursor;

RunCursor *run_cursor_new(const Results *results);
void run_cursor_free(RunCursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunCursor, run_cursor_free)

/* NULL at the end. The run may be a copy, which is valid until the next call. */
Run *run_cursor_next(RunCursor *cursor);

/* Runs the statement with RUN set to each run of RESULTS, shelved or not. */
#define EVERY_RUN(run, results)                                                                    \
    for (g_autoptr(RunCursor) run##_cursor = run_cursor_new(results); run##_cursor;                \
         run_cursor_free(g_steal_pointer(&run##_cursor)))                                          \
        for (const Run *run /* NOLINT(bugprone-macro-parentheses) */;                              \
             ((run) = run_cursor_next(run##_cursor));)

/* Whether every cursor so far got all the runs. Ask before keeping what was made of them. */
gboolean shelf_check(const Results *results, GError **error);
