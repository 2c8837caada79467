/* Which changes of a watch's night are to be bisected, and what is kept of each search. */
#pragma once

#include "analysis/culprit.h"

typedef enum {
    BLAME_COMMIT,       /* `bad` made the change */
    BLAME_RANGE,        /* the change lies after `good` and up to `bad` */
    BLAME_NOT_REPEATED, /* fresh runs did not show the change again */
} BlameKind;

/* Texts are interned. */
typedef struct {
    BlameKind kind;
    const char *good, *bad;
    const char *subject;    /* of `bad` */
    guint commits;          /* how many lie after `good`, up to `bad` */
    BisectionChange change; /* from `good` to `bad`, in fresh runs */
    const char *bisection;  /* NAME@REVISION, under which those runs are stored */
} Blame;

/* What the bisection of CHANGE found. SUBJECT is the subject line of culprit_first_bad(). */
Blame blame_of_culprit(const Culprit *culprit, const Comparison *change, const char *subject);

/* The key and the value of the fact under which the night's revision keeps a blame. */
const char *blame_key(const Subject *subject);
const char *blame_to_text(const Blame *blame);

/* Whether REVISION has a blame for SUBJECT, which is then put in BLAME. */
gboolean blame_find(const Revision *revision, const Subject *subject, Blame *blame);

/* The Comparisons of STUDY that are firm changes of a time, beyond the margin. The worst first. */
GPtrArray *blame_changes(const Study *study);

/* Casts doubt on each change that fresh runs did not show again. */
void blame_check(const Study *study, Comparison *comparison);
