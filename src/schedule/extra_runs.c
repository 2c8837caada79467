#include "schedule/extra_runs.h"

#include "model/counts.h"
#include "plan/cost.h"
#include "plan/steps/pgbench.h"
#include "run/instruments/count/count.h"
#include "run/instruments/reach.h"
#include "schedule/counts.h"
#include "schedule/only.h"
#include "schedule/reach.h"

/* Rough figures. Valgrind translates the server's code anew for each server and each session. */
#define VALGRIND_SECONDS_A_NODE 6
#define VALGRIND_SECONDS_A_MEMBER 0.75
#define VALGRIND_SECONDS_A_LOAD 10

/* Either instrument cuts each pgbench short, and so takes only what is left of a run's time. */
static double seconds_of_run(const Job *job, gboolean is_under_valgrind)
{
    double seconds = cost_of_restoring(job);
    if (is_under_valgrind)
        seconds += VALGRIND_SECONDS_A_NODE * job->nodes->len;
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(const Step, step, steps) {
        if (step->verb == &pgbench_verb)
            seconds += is_under_valgrind ? VALGRIND_SECONDS_A_LOAD : SHORT_LOAD_SECONDS;
        if (is_under_valgrind)
            seconds += VALGRIND_SECONDS_A_MEMBER * array_length(step->members);
    }
    return seconds;
}

static void add_runs(ExtraRuns *total, guint least, guint most, double seconds)
{
    total->least_runs += least;
    total->most_runs += most;
    total->least_seconds += least * seconds;
    total->most_seconds += most * seconds;
}

void extra_runs_add_counts(ExtraRuns *total, const Execution *execution, const RoundBlock *block)
{
    if (!execution->options->counts || !only_takes_block(execution->options->only, block))
        return;
    gboolean is_under_valgrind = text_equal(count_instrument()->name, INSTRUMENT_VALGRIND);
    guint most = MAX(RUNS_IF_UNSTEADY, block->experiment->least_rounds);
    ARRAY_FOREACH(const Job, job, block->jobs) {
        total->slows_timed_steps |= is_under_valgrind && cost_of_job(job).is_open_ended;
        guint made = 0;
        ARRAY_FOREACH(const Run, run, backlog_instrumented_runs(execution->backlog, job))
            made += run_has_counts(run);
        if (!revision_is_control(execution->revision, job->variant->name))
            add_runs(total, RUNS_OF_ANY - MIN(made, RUNS_OF_ANY), most - MIN(made, most),
                     seconds_of_run(job, is_under_valgrind));
    }
}

/* A patched variant always has a run. The baseline has one only if a patch removes lines. */
void extra_runs_add_traces(ExtraRuns *total, const Execution *execution, const RoundBlock *block)
{
    if (execution->options->skips_reach || block->experiment->build.command)
        return;
    guint patched = 0, baselines = 0;
    ARRAY_FOREACH(const Job, job, block->jobs) {
        if (!reach_lacks_run(execution, job))
            continue;
        if (job->variant == execution->plan->common->variants->pdata[0])
            baselines++;
        else if (job->variant->patches->len)
            patched++;
    }
    if (patched)
        add_runs(total, patched, patched + baselines, seconds_of_run(block->jobs->pdata[0], FALSE));
}
