/* What is known of where figures belong, and the revision and variant that follow from it. */
#pragma once

#include "model/results.h"

/* Which run some figures belong to. Strings are interned, or NULL where nobody has said. */
typedef struct {
    const char *experiment, *revision, *date, *commit, *variant, *machine, *node;
    const Labels *labels;
    int number, round;
    const char *session;
    /* Figures with the same key, variant and labels are one run, whichever file they are in. */
    const char *join_key;
    /* Whether `labels` is the whole case, so that a program's parameters do not add to it. */
    gboolean case_is_declared;
    Run *run;                    /* if set, everything goes into this run */
    const char *metric_prefix;   /* put before the metrics of a second program on one node */
    gboolean variant_is_guessed; /* from the file's name */
    gboolean is_one_program;     /* other programs' output and tables in the file are not read */
    gboolean is_incidental;      /* none of the metrics is primary */
    gboolean is_trial; /* the runs are drafts, to be copied once their headings are known */
} Placement;

/* Finds the variants of one import. It remembers its last answers, since most runs repeat them. */
typedef struct Placer Placer;

Placer *placer_new(Results *results);
void placer_free(Placer *placer);

/*
 * The variant that PLACE names, which is added with its revision if it is new. Fails, citing AT, if
 * it is one too many or already has another commit.
 */
Variant *placer_variant(Placer *placer, const Placement *place, Origin at, GError **error);
