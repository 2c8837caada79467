/* Whether the timed work executed the patch. docs/method/instruments.md has the rules. */
#pragma once

#include "analysis/study.h"
#include "model/reach.h"

/* Sets each comparison's `reached`, and adds a finding to those of a patch that none reached. */
void reach_check(Study *study);

/* How often one case, or one of its queries, executed a line. */
typedef struct {
    const Labels *labels;
    guint64 executions;
} LineVisit;

typedef struct {
    CodeLine line;
    gboolean is_removed;
    GArray *visits; /* LineVisit */
} ChangedLine;

typedef struct {
    const char *candidate;
    GPtrArray *lines;                  /* ChangedLine: the added ones, and then the removed */
    guint executed;                    /* how many of the lines have visits */
    const char *untraced, *uncompiled; /* as in FACTS_CHANGES */
    gboolean is_missed; /* it has FINDING_NOT_REACHED, and no size or count shows an effect */
    gboolean has_gap;   /* some case has no run that counted the lines */
} PatchReach;

/* A PatchReach for each candidate that was traced. */
GPtrArray *reach_of_patches(const Study *study);
