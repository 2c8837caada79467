/* The order of the jobs within a round, which depends only on a seed, the block and the round. */
#pragma once

#include "schedule/execution.h"

/* JOBS, which are of the block with LABELS, in the Nth of their random orders. */
GPtrArray *round_order_shuffle(const GPtrArray *jobs, const Labels *labels, guint32 seed, int nth);

/* For a round of JOBS that comes after EARLIER others. Each job takes each place as often. */
GPtrArray *round_order_balance(const GPtrArray *jobs, const Labels *labels, guint32 seed,
                               guint earlier);

/*
 * The jobs of BLOCK whose run in ROUND is still missing, in that balanced order. They come as an
 * array for each group that runs together.
 */
GPtrArray *round_order_of_lacking(const Execution *execution, const RoundBlock *block, int round);
