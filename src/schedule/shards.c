#include "schedule/shards.h"

#include "base/error.h"
#include "model/facts.h"
#include "schedule/stopping.h"

static gboolean is_finished(const Execution *execution, const Backlog *backlog,
                            const RoundBlock *block)
{
    BlockRounds rounds = backlog_rounds(backlog, block);
    Tally *tally = tally_new(block->experiment, execution->revision, execution->plan->blocks->len,
                             execution->options->criteria);
    int done = G_MAXINT;
    ARRAY_FOREACH(const Job, job, block->jobs) {
        const GPtrArray *runs = backlog_finished_runs(backlog, job);
        ARRAY_FOREACH(const Run, run, runs)
            tally_add(tally, run);
        done = MIN(done, (int)array_length(runs));
    }
    gboolean is_over =
        done >= rounds.most || (done >= rounds.least && tally_is_decided(tally, NULL));
    tally_free(tally);
    return is_over;
}

void shards_select_blocks(Execution *execution)
{
    Shard shard = execution->options->shard;
    /* A shard that was lost may be run again on another node, so every machine's runs count. */
    g_autoptr(GPtrArray) backlogs = g_ptr_array_new_with_free_func((GDestroyNotify)backlog_free);
    if (shard.count && execution->earlier)
        ARRAY_FOREACH(const Machine, machine, execution->earlier->machines)
            g_ptr_array_add(backlogs, backlog_new(execution->plan, execution->revision->plan,
                                                  execution->earlier, machine->name));
    execution->blocks = g_ptr_array_new();
    ARRAY_FOREACH(RoundBlock, block, execution->plan->blocks) {
        gboolean is_wanted = !shard.count || (int)block_index % shard.count == shard.number - 1;
        ARRAY_FOREACH(const Backlog, backlog, backlogs)
            is_wanted = is_wanted && !is_finished(execution, backlog, block);
        if (is_wanted)
            g_ptr_array_add(execution->blocks, block);
    }
}

gboolean shards_count(Execution *execution, GError **error)
{
    if (!execution->options->uses_slurm)
        return TRUE;
    const Revision *earlier = execution_earlier(execution);
    int before = earlier ? revision_count(earlier, FACT_SHARDS) : 0;
    int wanted = execution->options->shards;
    if (!wanted)
        wanted = before ? before : MOST_SHARDS;
    execution->shards = MIN(wanted, (int)execution->plan->blocks->len);
    execution->facts =
        labels_with(execution->facts, FACT_SHARDS, text_intern("%d", execution->shards));
    if (!earlier || execution->shards == before)
        return TRUE;
    const char *title = revision_title(earlier);
    if (!before)
        return error_input(error, "%s was not started with --slurm", title);
    return error_input(error, "%s was started with %d shards", title, before);
}
