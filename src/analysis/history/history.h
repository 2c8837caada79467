/* The trends of an experiment: a series for each variant, case, metric, node and machine. */
#pragma once

#include "analysis/history/trend.h"
#include "analysis/study.h"

/* Which revisions are in view. A date may be NULL, and one without a time covers its whole day. */
typedef struct {
    const char *since, *until;
    int last;                /* revisions, or 0 for all */
    gboolean is_of_releases; /* see releases.h */
} HistoryWindow;

typedef struct {
    StudyOptions options;
    GPtrArray *revisions;   /* those in view, oldest first */
    GPtrArray *trends;      /* Trend */
    const Revision *failed; /* a revision after the newest point, whose runs failed; or NULL */
    const Run *lost;        /* of a case that only failed in the newest revision; or NULL */
    const Labels *shared;   /* what the identities of all the trends have in common */
    gboolean is_of_releases;

    /* Private. */
    Arena views;
    const Labels *parts_asked_for;
} History;

/*
 * Borrows RESULTS, whose revisions must be oldest first. What is after the window is left out, as
 * it was unknown then; what is before it is still analysed, so that the view moves no step.
 */
History *history_new(const Results *results, HistoryWindow window, const StudyOptions *options,
                     GError **error);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* Gives the trends their steps and levels, and judges their newest points. It is the slow part. */
void history_find_steps(History *history);

/* Whether every series was made from the nights of a watch; see chain.h. */
gboolean history_is_of_watch(const History *history);

const char *history_experiment(const History *history);

/* "TPS of head on node1 with clients=4", without what all the trends have in common. */
char *history_trend_name(const History *history, const Trend *trend);

/* Whether an alarm would be about this trend: its metric is primary, or was asked for by name. */
gboolean history_watches(const History *history, const Trend *trend);

/* Whether TREND lacks the newest revision, though it has the one before that on its machine. */
gboolean history_has_dropped(const History *history, const Trend *trend);

/*
 * If TREND has a step or a drift at REVISION, the revision at which that ends. If only its point
 * there stood out when it was the newest, REVISION. Otherwise NULL.
 */
const Revision *history_end_of_change(const History *history, const Trend *trend,
                                      const Revision *revision);
