#include "plan/cost.h"

#include <math.h>

/* Rough figures for a small server. */
#define BYTES_PER_NODE 40e6
#define SECONDS_PER_NODE 0.5
#define COPIED_BYTES_PER_SECOND 300e6
#define CONFIGURE_AND_INSTALL_SECONDS 25
#define COMPILE_SECONDS 400 /* on one processor */

static double step_seconds(const Step *step, JobCost *cost)
{
    double seconds = step->cost.seconds;
    cost->bytes += step->cost.bytes;
    cost->is_open_ended |= step->cost.is_open_ended || step->time_metric;
    ARRAY_FOREACH(const Step, child, step->children) {
        double own = step_seconds(child, cost);
        seconds = step->verb->is_parallel ? fmax(seconds, own) : seconds + own;
    }
    return seconds;
}

JobCost cost_of_job(const Job *job)
{
    JobCost cost = {0};
    cost.setup_seconds = step_seconds(job->setup, &cost);
    cost.run_seconds = step_seconds(job->steps, &cost);
    double loaded = cost.bytes;
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        if (node->conninfo)
            continue;
        cost.bytes += BYTES_PER_NODE + (node->standby_of ? loaded : 0);
        cost.setup_seconds += SECONDS_PER_NODE;
        cost.run_seconds += SECONDS_PER_NODE / 2;
    }
    if (job_can_copy_setup(job)) {
        cost.run_seconds += cost.bytes / COPIED_BYTES_PER_SECOND;
    } else {
        cost.run_seconds += cost.setup_seconds;
        cost.setup_seconds = 0;
    }
    return cost;
}

double cost_of_restoring(const Job *job)
{
    return cost_of_job(job).run_seconds - step_seconds(job->steps, &(JobCost){0});
}

RoundsCost cost_of_rounds(const GPtrArray *jobs)
{
    RoundsCost total = {0};
    double running = 0;
    ARRAY_FOREACH(const Job, job, jobs) {
        const Experiment *experiment = job->experiment;
        JobCost cost = cost_of_job(job);
        total.least_seconds += cost.setup_seconds + experiment->least_rounds * cost.run_seconds;
        total.most_seconds += cost.setup_seconds + experiment->most_rounds * cost.run_seconds;
        total.bytes += job_can_copy_setup(job) ? cost.bytes : 0;
        total.is_open_ended |= cost.is_open_ended;
        running = experiment->turn_seconds ? running + cost.bytes : fmax(running, cost.bytes);
    }
    total.bytes += running;
    return total;
}

void cost_add_rounds(RoundsCost *total, const GPtrArray *jobs)
{
    RoundsCost cost = cost_of_rounds(jobs);
    total->least_seconds += cost.least_seconds;
    total->most_seconds += cost.most_seconds;
    total->bytes = fmax(total->bytes, cost.bytes);
    total->is_open_ended |= cost.is_open_ended;
}

void cost_add_build(BuildsCost *total, BuildWork work, int processors)
{
    if (work == WORK_NONE)
        return;
    total->count++;
    if (work == WORK_COMMAND) {
        total->is_open_ended = TRUE;
        return;
    }
    double full = CONFIGURE_AND_INSTALL_SECONDS + (double)COMPILE_SECONDS / processors;
    total->least_seconds += work == WORK_FULL ? full : REBUILD_SECONDS;
    total->most_seconds += work == WORK_C_FILES ? REBUILD_SECONDS : full;
}
