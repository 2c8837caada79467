#include "schedule/follow_up.h"

#include "base/error.h"
#include "model/facts.h"
#include "plan/spec.h"
#include "schedule/only.h"

/* What is asked for in one block. */
typedef struct {
    gboolean has_other_jobs; /* the plan is not the one that the revision was started with */
    int added_rounds;
    int rounds_for_layouts; /* likewise, but they count towards the least that the file wants */
    const char *queries;    /* of the former */
} FollowUp;

static int count_whole_rounds(const StoredJob *job)
{
    int count = 0;
    for (guint i = 0; i < job->rounds->len; i++) {
        const RoundSpan *span = &g_array_index(job->rounds, RoundSpan, i);
        count += span->queries ? 0 : span->last - span->first + 1;
    }
    return count;
}

/*
 * Brings every job of BLOCK up to WANTED rounds, all after round LAST, and returns the new last
 * one. The baseline is in them too, since a run is compared with those of its own round. In a
 * matrix, every cell is.
 */
static int catch_up(const Execution *execution, const RoundBlock *block, int last, int wanted)
{
    const Experiment *common = execution->plan->common;
    for (;;) {
        int length = G_MAXINT;
        ARRAY_FOREACH(const Job, job, block->jobs) {
            int lacking =
                wanted - count_whole_rounds(plan_recorded_job(execution->revision->plan, job));
            if (lacking > 0)
                length = MIN(length, lacking);
        }
        if (length == G_MAXINT)
            return last;
        ARRAY_FOREACH(const Job, job, block->jobs) {
            StoredJob *stored = plan_recorded_job(execution->revision->plan, job);
            if (count_whole_rounds(stored) < wanted || common->compare->len ||
                job->variant == experiment_baseline(common))
                stored_job_add_rounds(stored, (RoundSpan){last + 1, last + length});
        }
        last += length;
    }
}

/* Run folders hold only the jobs of the cases that ran, so a job may be missing and not be new. */
static gboolean is_new(const Execution *execution, const Job *job, FollowUp request)
{
    return request.has_other_jobs && !plan_recorded_job(execution_earlier(execution)->plan, job);
}

/*
 * Records the rounds of each job of BLOCK, unless the experiment file's number of rounds still
 * holds. Returns whether it recorded any.
 */
static gboolean plan_block(const Execution *execution, const RoundBlock *block, BlockRounds so_far,
                           FollowUp request)
{
    gboolean has_new_job = FALSE;
    ARRAY_FOREACH(const Job, job, block->jobs)
        has_new_job |= is_new(execution, job, request);
    gboolean extends_runs = so_far.stored && (has_new_job || request.rounds_for_layouts);
    if (!so_far.is_followed_up && !request.added_rounds && !extends_runs)
        return FALSE;

    int last = MAX(so_far.is_followed_up ? so_far.most : 0, so_far.stored);
    /* Every cell of a matrix is in each added round, even if its run folders do not say so yet. */
    gboolean shares_rounds = !so_far.is_followed_up || execution->plan->common->compare->len;
    int fewest = 0; /* the rounds of the earlier job that has the fewest */
    ARRAY_FOREACH(const Job, job, block->jobs) {
        StoredJob *stored = plan_recorded_job(execution->revision->plan, job);
        if (last && shares_rounds && !stored->rounds->len && !is_new(execution, job, request))
            stored_job_add_rounds(stored, (RoundSpan){1, last});
        int count = count_whole_rounds(stored);
        if (count && (!fewest || count < fewest))
            fewest = count;
    }
    last = catch_up(execution, block, last,
                    MAX(fewest + request.rounds_for_layouts, block->experiment->least_rounds));
    ARRAY_FOREACH(const Job, job, request.added_rounds ? block->jobs : NULL)
        stored_job_add_rounds(plan_recorded_job(execution->revision->plan, job),
                              (RoundSpan){last + 1, last + request.added_rounds, request.queries});
    return TRUE;
}

/* Another --layouts gets a round in each of them, unless --add-rounds says how many. */
static int rounds_for_layouts(const Execution *execution)
{
    const Revision *earlier = execution->earlier->revisions->pdata[0];
    gboolean is_same = plan_option_count(&execution->plan_options, "layouts") ==
                       stored_options_count(earlier->plan->options, "layouts");
    return is_same || execution->options->added_rounds ? 0 : execution->plan->common->layouts;
}

gboolean follow_up_plan(Execution *execution, GError **error)
{
    g_assert(execution->earlier && execution->revision && execution->blocks);
    const ExecutionOptions *options = execution->options;
    if (!only_check(options->only, execution->plan, error))
        return FALSE;
    const Revision *earlier = execution->earlier->revisions->pdata[0];
    /* New rounds come after those of every machine, as their numbers hold for all. */
    g_autoptr(Backlog) backlog =
        backlog_new(execution->plan, execution->revision->plan, execution->earlier, NULL);
    g_autoptr(GPtrArray) blocks = g_steal_pointer(&execution->blocks);
    execution->blocks = g_ptr_array_new();
    gboolean has_other_jobs =
        spec_fingerprint(execution->plan->jobs) != labels_get(earlier->facts, FACT_FINGERPRINT);
    gboolean is_follow_up =
        has_other_jobs || options->only || options->added_rounds || rounds_for_layouts(execution);
    ARRAY_FOREACH(RoundBlock, block, blocks) {
        FollowUp request = {.has_other_jobs = has_other_jobs};
        if (only_takes_block(options->only, block)) {
            g_ptr_array_add(execution->blocks, block);
            request.added_rounds = options->added_rounds;
            request.rounds_for_layouts = rounds_for_layouts(execution);
            request.queries = only_queries(options->only, block->jobs->pdata[0]);
        }
        is_follow_up |= plan_block(execution, block, backlog_rounds(backlog, block), request);
    }
    /*
     * A shard cannot take a follow-up. Its cases are chosen by their place in the plan, and it
     * numbers its rounds from its own database.
     */
    if (!is_follow_up || !(options->shard.count || options->uses_slurm))
        return TRUE;
    error_input(error, "a follow-up cannot be run in shards");
    return error_hint(error, "Leave out --shard and --slurm.");
}
