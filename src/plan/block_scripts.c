#include "plan/block_scripts.h"

GPtrArray *block_scripts(const RoundBlock *block)
{
    GPtrArray *tasks = g_ptr_array_new();
    g_autoptr(GPtrArray) suites = job_suites(block->jobs->pdata[0]);
    ARRAY_FOREACH(const Step, suite, suites)
        if (suite->verb == &workloads_verb)
            g_ptr_array_extend(tasks, ((WorkloadsOptions *)suite->options)->tasks, NULL, NULL);
    return tasks;
}

const WorkloadTask *block_find_script(const RoundBlock *block, const char *name)
{
    g_autoptr(GPtrArray) tasks = block_scripts(block);
    ARRAY_FOREACH(const WorkloadTask, task, tasks)
        if (task->workload->name == name)
            return task;
    return NULL;
}

const WorkloadTask *blocks_find_script(const GPtrArray *blocks, const char *name)
{
    ARRAY_FOREACH(const RoundBlock, block, blocks) {
        const WorkloadTask *task = block_find_script(block, name);
        if (task)
            return task;
    }
    return NULL;
}
