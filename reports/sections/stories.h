/* Sorts a study's comparisons into those that one sentence can tell of, and ranks these. */
#pragma once

#include "analysis/study.h"

/* A story of this many comparisons or more describes them as a group, and names none. */
enum { STORY_CROWD = 20 };

/* Comparisons of one metric that share a verdict and, if they show a change, its direction. */
typedef struct {
    const Study *study;
    GPtrArray *some;         /* its Comparisons, for each candidate in the tables' order */
    GPtrArray *by_size;      /* the same, the largest change first */
    const Comparison *first; /* the first of `by_size` */
    GPtrArray *all;          /* every Comparison of its metric and candidates */
    GPtrArray *candidates;   /* the names of its candidates */
    gboolean shows_change;   /* by its verdict, or with single runs by exceeding the margin */
    double size;
} Story;

/* The Stories of STUDY, the weightiest first. Those of the control are left out unless invalid. */
GPtrArray *stories_of_study(const Study *study);

/* Sorts STORIES, the weightiest first. */
void stories_rank(GPtrArray *stories);

gboolean story_is_cleared(const Story *story);

/* Whether its candidates are too many to name. Then `all` is of every candidate. */
gboolean story_names_no_candidate(const Story *story);

/*
 * Finds what the COUNT largest changes have in common: labels that three quarters of them have, but
 * at most half of all cases. Returns NULL if there are none. *MEMBERS is how many of the largest
 * have them.
 */
const Labels *story_find_cluster(const Story *story, guint count, guint *members);
