/* When more runs would tell nothing new: the comparisons are decided, or all runs fail alike. */
#pragma once

#include "analysis/estimate/pooled_variance.h"
#include "plan/experiment.h"

/* The runs of one block so far. */
typedef struct Tally Tally;

/* BLOCKS is the number of blocks in the whole plan, so that every shard stops by the same rule. */
Tally *tally_new(const Experiment *experiment, const Revision *revision, guint blocks,
                 Criteria criteria);
void tally_free(Tally *tally);

void tally_add(Tally *tally, const Run *run);

/* True also where there is only one side, and so nothing to decide. MEMORY may be NULL. */
gboolean tally_is_decided(const Tally *tally, const NoiseMemory *memory);

/* Lets the blocks that follow share this one's noise. */
void tally_lend_noise(const Tally *tally, NoiseMemory *memory);

/* Whether two failures' messages are the same, but for paths, times and ids. */
gboolean stopping_failures_are_alike(const char *a, const char *b);

/* A block is given up after so many failed rounds in a row. */
enum { FAILED_ROUNDS_TO_GIVE_UP = 2 };
