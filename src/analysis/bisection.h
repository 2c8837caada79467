/*
 * Finds, through noise, the commit at which a figure changes. Commits are numbered along a line
 * from 0, the good end. Given the same measurements it asks for the same ones, which is how it
 * resumes. docs/how-to/bisect.md has the method.
 */
#pragma once

#include "analysis/comparison.h"

typedef enum {
    PROBE_READY,
    PROBE_BROKEN,  /* the commit does not build */
    PROBE_STOPPED, /* the bisection cannot go on */
} ProbeOutcome;

typedef struct {
    /* Gets COMMIT ready to be measured. It may be asked again. */
    ProbeOutcome (*prepare)(gpointer data, guint commit);
    /* Runs each of COMMITS once, back to back. VALUES get NaN for a run that failed; FALSE stops it
     * all. */
    gboolean (*measure)(gpointer data, const guint *commits, guint count, double *values);
    gpointer data;
    const GArray *suspects; /* guint: commits to try before any search; may be NULL */
} Prober;

typedef enum {
    BISECTION_FOUND, /* `after` is the first bad commit */
    /* The culprit is after `before` and up to `after`, but none between can be measured. */
    BISECTION_BLOCKED,
    BISECTION_UNCONFIRMED, /* no one commit could be shown to make the change */
    BISECTION_ENDS_ALIKE,
    BISECTION_END_FAILS,
    BISECTION_STOPPED,
} BisectionOutcome;

typedef struct {
    double change, low, high; /* in percent, or NaN */
    guint rounds;
} BisectionChange;

typedef struct {
    BisectionOutcome outcome;
    guint before, after;
    BisectionChange ends; /* from the good end to the bad */
    BisectionChange step; /* from `before` to `after`, in runs that had no part in the search */
} Bisection;

/* COUNT is at least 2. */
Bisection bisection_run(guint count, const Prober *prober, Criteria criteria);
