/*
 * A run that counts instructions is in no round and has no time, so it is not among a study's runs.
 * Only views of its counts are grouped with them, so other code need not know of such runs.
 */
#pragma once

#include "analysis/study.h"

/* Two counters never agree exactly, so this sets `counter` to the one that was used last. */
void counted_runs_choose_counter(Study *study);

/* The runs of STUDY, and then a view for each count by its counter. */
GPtrArray *counted_runs_join(Study *study);
