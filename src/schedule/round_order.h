/* The order of the jobs within a round, which depends only on a seed, the block and the round. */
#pragma once

#include "schedule/backlog.h"

/* JOBS, which are of the block with LABELS, in the Nth of their random orders. */
GPtrArray *round_order_shuffle(const GPtrArray *jobs, const Labels *labels, guint32 seed, int nth);

/* For a round of JOBS that comes after EARLIER others. Each job takes each place as often. */
GPtrArray *round_order_balance(const GPtrArray *jobs, const Labels *labels, guint32 seed,
                               guint earlier);

/* The same for the jobs of BLOCK that BACKLOG wants in ROUND, less those that have finished it. */
GPtrArray *round_order_of_lacking(const Backlog *backlog, const RoundBlock *block, guint32 seed,
                                  int round);
