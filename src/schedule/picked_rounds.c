#include "schedule/picked_rounds.h"

#include "plan/block_scripts.h"
#include "schedule/round_order.h"
#include "schedule/stopping.h"

#include <math.h>

static const RoundSpan *span_of(const Execution *execution, const RoundBlock *block, int round)
{
    return stored_job_span(plan_recorded_job(execution->revision->plan, block->jobs->pdata[0]),
                           round);
}

int picked_rounds_end(const Execution *execution, int round)
{
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        if (span_of(execution, block, round))
            return span_of(execution, block, round)->last;
    return 0;
}

gboolean picked_rounds_add(Execution *execution, const GArray *picks, int first, int count,
                           GError **error)
{
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        g_autoptr(GPtrArray) scripts = g_ptr_array_new();
        gboolean is_picked = FALSE;
        for (guint i = 0; i < picks->len; i++) {
            WorkloadPick pick = g_array_index(picks, WorkloadPick, i);
            is_picked |= labels_get(block->labels, LABEL_WORKLOAD) == pick.name;
            if (block_find_script(block, pick.name))
                g_ptr_array_add(scripts, (gpointer)workload_pick_text(pick));
        }
        g_autofree char *list = text_join(scripts, ",");
        RoundSpan span = {first, first + count - 1, *list ? text_intern_string(list) : NULL};
        ARRAY_FOREACH(const Job, job, is_picked || *list ? block->jobs : NULL)
            stored_job_add_rounds(plan_recorded_job(execution->revision->plan, job), span);
    }
    return store_save(execution->store, execution->described, REWRITE_REFUSE, NULL, error);
}

/* *FAILURES counts the rounds in a row in which a run of BLOCK has failed. */
static gboolean run_block(Execution *execution, const RoundBlock *block, int round, int *failures,
                          GError **error)
{
    g_autoptr(GPtrArray) groups = round_order_of_lacking(execution, block, round);
    guint failed = execution->failed;
    ARRAY_FOREACH(const GPtrArray, jobs, groups) {
        g_autoptr(GPtrArray) done = execution_run(execution, (const Job *const *)jobs->pdata,
                                                  jobs->len, round, &(gboolean){FALSE}, error);
        if (!done)
            return FALSE;
    }
    *failures = execution->failed > failed ? *failures + 1 : 0;
    return TRUE;
}

gboolean picked_rounds_run(Execution *execution, int first, int last, const char *title,
                           GError **error)
{
    Driver *driver = execution->driver;
    g_autofree int *failures = g_new0(int, execution->blocks->len);
    double seconds_a_round = NAN;
    for (int round = first; round <= last; round++) {
        double start = driver->clock_seconds(driver);
        execution->options->listener->run_starts(&(Progress){
            .title = text_intern("%s: round %d of %d", title, round - first + 1, last - first + 1),
            .seconds_left = seconds_a_round * (last - round + 1)});
        ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
            if (span_of(execution, block, round) &&
                failures[block_index] < FAILED_ROUNDS_TO_GIVE_UP &&
                !run_block(execution, block, round, &failures[block_index], error))
                return FALSE;
        seconds_a_round = driver->clock_seconds(driver) - start;
    }
    return TRUE;
}
