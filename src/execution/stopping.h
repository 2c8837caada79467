/* The runs of one block so far, to tell when its comparisons are decided. */
#pragma once

#include "analysis/compare/study.h"
#include "experiment/plan.h"

typedef struct Tally Tally;

/* BLOCKS is their number in the whole experiment, so that every shard stops alike. */
Tally *tally_new(const Plan *plan, const Revision *revision, guint blocks, Criteria criteria);
void tally_free(Tally *tally);

void tally_add(Tally *tally, const Run *run);

/* True also where there is only one side, and so nothing to decide. */
gboolean tally_is_decided(const Tally *tally);
