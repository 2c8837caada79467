/* The workloads that a block runs as scripts. Any other workload is a block by itself. */
#pragma once

#include "plan/plan.h"
#include "plan/steps/workloads.h"

/* The WorkloadTasks of BLOCK, in the order in which they run. */
GPtrArray *block_scripts(const RoundBlock *block);

/* The one with the interned NAME, or NULL. */
const WorkloadTask *block_find_script(const RoundBlock *block, const char *name);

/* As block_find_script(), in any of BLOCKS. */
const WorkloadTask *blocks_find_script(const GPtrArray *blocks, const char *name);
