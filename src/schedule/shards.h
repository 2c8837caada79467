/* A shard is a fixed share of the cases, each with all its rounds on one machine. */
#pragma once

#include "schedule/execution.h"

enum { MOST_SHARDS = 1000 }; /* what Slurm allows in an array by default */

/*
 * Sets the blocks of EXECUTION: those of its shard, less any that one machine has already finished.
 */
void shards_select_blocks(Execution *execution);

/* Sets the number of shards that Slurm is to run, if any. */
gboolean shards_count(Execution *execution, GError **error);
