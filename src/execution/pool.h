/* --slurm: has each shard run as a job with a database of its own, and merges those. */
#pragma once

#include "cli/command.h"
#include "experiment/plan.h"
#include "store/store.h"

extern const Option pool_options[];

typedef struct {
    const Args *args;
    const PlanOverrides *overrides;
    Store *store;
    Results *described; /* one stored revision, without runs */
    int shards;
} Pool;

/* The number of shards for BLOCKS cases, or that of EARLIER, which may be NULL. */
gboolean pool_count_shards(const Args *args, const Revision *earlier, guint blocks, int *count,
                           GError **error);

/* Fails, after merging whatever there is, if any shard was lost or had failed runs. */
gboolean pool_run(const Pool *pool, GError **error);
