#include "execution/shards.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "execution/stopping.h"

gboolean shard_parse(const Args *args, Shard *shard, GError **error)
{
    const char *text = args_get(args, "shard");
    if (!text)
        return TRUE;
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2 || !number_parse_int(parts[1], 1, LIMIT_CASES, &shard->count) ||
        !number_parse_int(parts[0], 1, shard->count, &shard->number))
        return error_input(error, "--shard must be I/N, with I from 1 to N, not \"%s\"", text);
    if (args_has(args, "slurm"))
        return error_input(error, "--slurm runs every shard, and takes no --shard");
    return args_has(args, "revision") ||
           error_input(error, "--shard needs a --revision, by which the shards are merged");
}

static gboolean is_finished_on(const Machine *machine, const Plan *plan, const RoundBlock *block,
                               const Results *earlier, guint blocks, Criteria criteria)
{
    Tally *tally = tally_new(plan, earlier->revisions->pdata[0], blocks, criteria);
    int least = G_MAXINT;
    for (guint i = 0; i < block->slots->len; i++) {
        Slot slot = g_array_index(block->slots, Slot, i);
        int rounds = 0;
        ARRAY_FOREACH(const Run, run, earlier->runs)
            if (run->machine == machine && run->labels == slot.plan_case->labels &&
                run->variant->name == slot.variant->name && !run_details(run)->failure) {
                tally_add(tally, run);
                rounds++;
            }
        least = MIN(least, rounds);
    }
    gboolean is_finished =
        least >= plan->most_rounds || (least >= plan->least_rounds && tally_is_decided(tally));
    tally_free(tally);
    return is_finished;
}

void shard_select(Shard shard, const Plan *plan, GPtrArray *blocks, const Results *earlier,
                  Criteria criteria)
{
    guint all = blocks->len;
    for (guint i = all; shard.count && i-- > 0;) {
        gboolean is_wanted = (int)i % shard.count == shard.number - 1;
        /* A shard that was lost may come back on another node. */
        ARRAY_FOREACH(const Machine, machine, is_wanted && earlier ? earlier->machines : NULL)
            is_wanted = is_wanted &&
                        !is_finished_on(machine, plan, blocks->pdata[i], earlier, all, criteria);
        if (!is_wanted)
            g_ptr_array_remove_index(blocks, i);
    }
}
