/*
 * A run that counts instructions is in no round and has no time, so it is left out of the ordinary
 * grouping. Views of its counts, which look like ordinary runs, are grouped in its place, so other
 * code need not know of such runs.
 */
#pragma once

#include "analysis/study.h"

/* Two counters never agree exactly, so this sets `counter` to the one that was used last. */
void counted_runs_choose_counter(Study *study);

/* The runs of STUDY, followed by a view for each count that the study's `counter` made. */
GPtrArray *counted_runs_join(Study *study);
