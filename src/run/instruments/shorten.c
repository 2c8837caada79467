#include "run/instruments/shorten.h"

#include "plan/steps/pgbench.h"
#include "plan/steps/queries.h"

void shorten_queries(Job *job, int warmups)
{
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(Step, step, steps) {
        if (!step->members)
            continue;
        QueriesOptions *queries = step->options;
        queries->warmup = MIN(queries->warmup, warmups);
        queries->repeat = 1;
    }
}

void shorten_loads(Job *job, int transactions)
{
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(Step, step, steps) {
        if (step->verb != &pgbench_verb)
            continue;
        PgbenchOptions *pgbench = step->options;
        int each = MAX(transactions / pgbench->clients, 1);
        pgbench->transactions = pgbench->transactions ? MIN(pgbench->transactions, each) : each;
        pgbench->seconds = pgbench->warmup = 0;
        pgbench->rate = NULL;
    }
}
