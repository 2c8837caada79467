/* What a bisection found, and the checks that a culprit must pass before it is named. */
#pragma once

#include "analysis/bisection.h"
#include "analysis/study.h"

/* The one figure of each run that a bisection follows. */
typedef struct {
    const char *title; /* "TPS on node1" */
    const char *metric, *node;
    const Labels *labels; /* the figure's own, such as its query */
} FollowedFigure;

/* Texts are interned. */
typedef struct {
    const char *experiment, *revision; /* under which the search's runs are stored */
    const char *repository;
    const GPtrArray *commits; /* borrowed; from the good commit to the bad */
    FollowedFigure figure;
    Metric metric; /* of that figure; without a name until a study has shown it */
    Bisection search;
    const char *invalid; /* why the two sides of the step did not do the same work, or NULL */
    gboolean was_relinked;
    BisectionChange in_layouts; /* from the parent to the culprit, if was_relinked */
    /* If the culprit is a merge, the two ends of the branch that it brings in; otherwise NULL. */
    const char *branch_start, *branch_tip;
} Culprit;

/* The last commit that is known to be good, and the first that is known to be bad. */
const char *culprit_last_good(const Culprit *culprit);
const char *culprit_first_bad(const Culprit *culprit);

/* Sets `metric` and `invalid` from STUDY, which compares those two commits. STUDY may be NULL. */
void culprit_check_same_work(Culprit *culprit, const Study *study);

/*
 * STUDY compares the same two commits over several layouts. Unless it shows a change in the same
 * direction as the search did, the outcome becomes BISECTION_UNCONFIRMED. Fails if STUDY lacks the
 * followed figure.
 */
gboolean culprit_confirm(Culprit *culprit, const Study *study, GError **error);
