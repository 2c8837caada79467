/* Sorts a study's comparisons into those that one sentence can tell of, and ranks these. */
#pragma once

#include "analysis/study.h"

/* From so many comparisons on, a story is about the crowd and not about each of them. */
enum { STORY_CROWD = 20 };

/* Comparisons of one metric that share a verdict and, if they show a change, its direction. */
typedef struct {
    const Study *study;
    GPtrArray *some;         /* each candidate's in the order of the tables */
    GPtrArray *by_size;      /* the same, the largest change first */
    const Comparison *first; /* of those */
    GPtrArray *all;          /* all that its candidates have of that metric */
    GPtrArray *candidates;   /* their names */
    gboolean shows_change;   /* by its verdict, or with single runs by exceeding the margin */
    double size;
} Story;

/* The Stories of STUDY, the weightiest first. Those of the control are left out unless invalid. */
GPtrArray *stories_of_study(const Study *study);

/* Sorts likewise. */
void stories_rank(GPtrArray *stories);

gboolean story_is_cleared(const Story *story);

/* Whether its candidates are too many to name. Then `all` is of every candidate. */
gboolean story_names_no_candidate(const Story *story);

/*
 * Labels that three quarters of the COUNT largest changes have, though at most half of all cases
 * have each; or NULL. *MEMBERS is how many of the largest have them.
 */
const Labels *story_find_cluster(const Story *story, guint count, guint *members);
