/*
 * Analysis sees each part of a run as a run of its own, whose case has the part's labels too, and
 * which has failed if the part has. So a query is grouped, paired and missed like any other case.
 */
#pragma once

#include "analysis/comparison.h"

/*
 * Replaces each of RUNS that is ok and has parts by views of it, which live in ARENA: one with its
 * other figures, and one for each part.
 */
void parts_split(GPtrArray *runs, Arena *arena);

/* The run that RUN is a view of, or else RUN. */
const Run *parts_whole_run(const Run *run);

/* Whether RUN is the view of what is left beside the parts, such as the counters. */
gboolean parts_is_remainder(const Run *run);

/* The part that RUN is a view of, if that failed; else NULL. */
const Part *parts_failed(const Run *run);

/*
 * The conditions in WHERE that name a label of the parts among RUNS. A run that failed as a whole
 * lacks such labels, but has lost those parts too.
 */
const Labels *parts_asked_for(const GPtrArray *runs, const GPtrArray *where);

/* The fact under KEY of the first of SIDE's parts that has it, or NULL. */
const char *parts_fact(const Side *side, const char *key);
