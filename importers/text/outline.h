/* Which headings stand over each run of a program's output. See docs/reference/input.md. */
#pragma once

#include "importers/importer.h"
#include "importers/text/blocks.h"

/* A run as its program's importer read it, and what the headings say of it. */
typedef struct {
    const Run *run;
    const Importer *program;
    const Figure *headline; /* the first figure of a primary metric, or NULL */
    const Labels *labels;   /* of its case, as far as the program tells */
    gboolean has_failed;    /* by this file alone, so that no other file can finish it */

    /* Interned, or NULL. The side is given only if there are several, the others only if needed. */
    const char *side, *section, *subsection;

    /*
     * What may tell the run from those of other files: the headings over it, as the keys of labels,
     * and the side that they name if the file has only one.
     */
    const Labels *titles;
    const char *only_side;
} FoundRun;

#define FOUND_FOREACH(one, runs)                                                                   \
    for (FoundRun *one /* NOLINT(bugprone-macro-parentheses) */ = (gpointer)(runs)->data;          \
         (one) && (one) < (FoundRun *)(gpointer)(runs)->data + (runs)->len; (one)++)

/* Gives RUNS, which are FoundRuns in the order of their lines, the headings among the TYPED lines.
 */
void outline_place_runs(const Blocks *typed, GArray *runs);

/* Whether LINE could be a heading, or the rule under one. */
gboolean outline_may_need(const char *line);

/* Whether WORDS are like "Average with COPY: 1.5 s", which may head the runs that it sums up. */
gboolean outline_is_average(const char *words);
