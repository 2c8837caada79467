/* --shard: a fixed share of the cases, each with all its rounds on one machine. */
#pragma once

#include "analysis/compare/comparison.h"
#include "cli/command.h"
#include "experiment/schedule.h"

typedef struct {
    int number, count; /* from 1; both 0 without --shard */
} Shard;

gboolean shard_parse(const Args *args, Shard *shard, GError **error);

/* Takes from BLOCKS those of other shards, and those that one machine has finished in EARLIER. */
void shard_select(Shard shard, const Plan *plan, GPtrArray *blocks, const Results *earlier,
                  Criteria criteria);
