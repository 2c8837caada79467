/*
 * Turns headings into the label `section`. A heading over a whole file tells none of that file's
 * runs apart, but may tell them from the runs in other files of the same side.
 */
#pragma once

#include "model/labels.h"

/* The kind of a run's facts whose keys are the titles of the headings over it. */
#define FACTS_HEADINGS "headings"

typedef struct Headings Headings;

Headings *headings_new(void);
void headings_free(Headings *headings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Headings, headings_free)

/* Notes a run under TITLES. Runs with the same interned POOL would be compared as one side. */
void headings_add(Headings *headings, const char *pool, const Labels *labels, const Labels *titles);

/* Whether some title stands over some runs of a pool, and not over others. */
gboolean headings_divide_a_pool(const Headings *headings);

/* LABELS, with each of TITLES that tells some runs apart added to the label `section`. */
const Labels *headings_label(const Headings *headings, const Labels *labels, const Labels *titles);
