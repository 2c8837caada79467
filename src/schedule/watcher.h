/*
 * Watching a branch. A night is a revision that runs the tip against the last commit measured. All
 * that a call needs to know of earlier ones is in the newest night.
 */
#pragma once

#include "analysis/study.h"
#include "schedule/execution.h"

typedef enum {
    WATCH_UP_TO_DATE,
    WATCH_NOT_BUILT, /* there are new commits, and none that was tried builds */
    WATCH_STARTED,   /* the night has only the tip */
    WATCH_COMPARED,
} WatchOutcome;

typedef struct {
    const ExecutionOptions *options;
    const char *repository, *ref, *experiment;

    /* Set by watcher_prepare(). */
    WatchOutcome outcome;
    const char *previous, *tip; /* commits; the first may be NULL */
    Execution *night;           /* or NULL, if there is nothing to run */

    /* Private. */
    ExecutionOptions night_options;
    const char *broken;  /* as in FACT_BROKEN */
    gboolean has_worked; /* it has built or run something, so the cache may have grown */
    Plan *built;
    /* These hold the night's two commits in the cache until the watcher is freed. */
    VariantBuilds *builds;
} Watcher;

/* Borrows OPTIONS, which name the repository. Fails if the experiment is being watched already. */
Watcher *watcher_new(const ExecutionOptions *options, const char *ref, GError **error);

/* Also cuts the build cache down to its size, unless there was nothing to do. */
void watcher_free(Watcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watcher, watcher_free)

/* Takes up the night that a killed call left, or else builds a new one if the branch has moved. */
gboolean watcher_prepare(Watcher *watcher, GError **error);

/* Runs the night's rounds. */
gboolean watcher_run(Watcher *watcher, GError **error);

/* Bisects the worst MOST of the changes in the night's STUDY. Fails only if it cannot go on. */
gboolean watcher_bisect(Watcher *watcher, const Study *study, guint most, GError **error);

/* Notes that the night is over, so that the next call starts from its tip. */
gboolean watcher_end(Watcher *watcher, GError **error);

/* For the other files of the watch. */

/* A copy of WATCHER's options. The caller frees their `plan.given`. */
ExecutionOptions watcher_copy_options(const Watcher *watcher);

/* Stores a fact of NIGHT. */
gboolean watcher_save_fact(const Watcher *watcher, const Revision *night, const char *key,
                           const char *value, GError **error);

/*
 * For a night whose `previous` only failed. Returns the oldest later commit that passes the case
 * with LABELS, as the tip does. If the search fails, it returns the oldest found so far, or after
 * Ctrl-C, NULL.
 */
const char *watcher_find_first_passing(const Watcher *watcher, const Labels *labels,
                                       GError **error);

/*
 * Builds `previous` and `tip`. If `previous` does not build, it becomes NULL. If `tip` does not, it
 * becomes an older commit that does, or else NULL. Tips that do not build are added to `broken`.
 */
gboolean watcher_build(Watcher *watcher, GError **error);
