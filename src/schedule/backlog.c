#include "schedule/backlog.h"

/* What is stored of one job. */
typedef struct {
    GHashTable *passed; /* Run, by round */
    GHashTable *finished_rounds;
    GPtrArray *finished;     /* Run */
    GPtrArray *instrumented; /* Run; these belong to no round */
    gboolean has_counted_run;
    int last_round;
} JobRuns;

struct Backlog {
    const StoredPlan *wanted;
    GHashTable *by_job; /* JobRuns, by StoredJob */
};

static void job_runs_free(gpointer data)
{
    JobRuns *runs = data;
    g_hash_table_unref(runs->passed);
    g_hash_table_unref(runs->finished_rounds);
    g_ptr_array_unref(runs->finished);
    g_ptr_array_unref(runs->instrumented);
    g_free(runs);
}

static JobRuns *ensure_job_runs(Backlog *backlog, StoredJob *job)
{
    JobRuns *runs = g_hash_table_lookup(backlog->by_job, job);
    if (runs)
        return runs;
    runs = g_new(JobRuns, 1);
    *runs = (JobRuns){.passed = g_hash_table_new(NULL, NULL),
                      .finished_rounds = g_hash_table_new(NULL, NULL),
                      .finished = g_ptr_array_new(),
                      .instrumented = g_ptr_array_new()};
    g_hash_table_insert(backlog->by_job, job, runs);
    return runs;
}

/* The same text for all the runs that one execution did side by side. */
static char *round_key(const Plan *plan, const Run *run)
{
    return g_strdup_printf("%p %p %d", (const void *)plan_block_labels(plan, run->labels),
                           (const void *)run_details(run)->session, run->round);
}

Backlog *backlog_new(const Plan *plan, const StoredPlan *wanted, const Results *earlier,
                     const char *machine)
{
    Backlog *backlog = g_new(Backlog, 1);
    *backlog = (Backlog){.wanted = wanted,
                         .by_job = g_hash_table_new_full(NULL, NULL, NULL, job_runs_free)};
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GHashTable) failed_rounds = text_table_new();
    ARRAY_FOREACH(Run, run, earlier ? earlier->runs : NULL) {
        if (machine && run->machine && !text_equal(run->machine->name, machine))
            continue;
        g_ptr_array_add(own, run);
        if (run_details(run)->failure)
            g_hash_table_add(failed_rounds, round_key(plan, run));
    }
    ARRAY_FOREACH(Run, run, own) {
        StoredJob *job = stored_plan_job(wanted, run->variant->name, run->labels);
        if (!job)
            continue;
        JobRuns *runs = ensure_job_runs(backlog, job);
        if (run_provenance(run)->instrument) {
            g_ptr_array_add(runs->instrumented, run);
            continue;
        }
        runs->has_counted_run |= run_is_ok(run);
        runs->last_round = MAX(runs->last_round, run->round);
        if (run_details(run)->failure)
            continue;
        g_hash_table_insert(runs->passed, GINT_TO_POINTER(run->round), run);
        g_autofree char *key = round_key(plan, run);
        if (g_hash_table_contains(failed_rounds, key))
            continue;
        g_hash_table_add(runs->finished_rounds, GINT_TO_POINTER(run->round));
        g_ptr_array_add(runs->finished, run);
    }
    return backlog;
}

void backlog_free(Backlog *backlog)
{
    g_hash_table_unref(backlog->by_job);
    g_free(backlog);
}

/* NULL if JOB has no runs. */
static const JobRuns *runs_of(const Backlog *backlog, const Job *job)
{
    return g_hash_table_lookup(backlog->by_job, plan_recorded_job(backlog->wanted, job));
}

BlockRounds backlog_rounds(const Backlog *backlog, const RoundBlock *block)
{
    int listed = 0, stored = 0;
    ARRAY_FOREACH(const Job, job, block->jobs) {
        const JobRuns *runs = runs_of(backlog, job);
        listed = MAX(listed, stored_job_last_round(plan_recorded_job(backlog->wanted, job)));
        stored = MAX(stored, runs ? runs->last_round : 0);
    }
    if (listed)
        return (BlockRounds){listed, listed, stored, .is_followed_up = TRUE};
    return (BlockRounds){block->experiment->least_rounds, block->experiment->most_rounds, stored};
}

gboolean backlog_wants(const Backlog *backlog, const Job *job, int round)
{
    const StoredJob *stored = plan_recorded_job(backlog->wanted, job);
    return stored->rounds->len == 0 || stored_job_span(stored, round);
}

gboolean backlog_lacks(const Backlog *backlog, const Job *job, int round)
{
    const JobRuns *runs = runs_of(backlog, job);
    return backlog_wants(backlog, job, round) &&
           !(runs && g_hash_table_contains(runs->finished_rounds, GINT_TO_POINTER(round)));
}

gboolean backlog_lacks_instrumented(const Backlog *backlog, const Job *job,
                                    const Instrument *instrument, const char *queries)
{
    const JobRuns *runs = runs_of(backlog, job);
    if (!runs || !runs->has_counted_run)
        return FALSE;
    ARRAY_FOREACH(const Run, run, runs->instrumented)
        if (run_facts(run, NULL, instrument->facts_kind) &&
            run_instrumented_queries(run) == queries)
            return FALSE;
    return TRUE;
}

const GPtrArray *backlog_instrumented_runs(const Backlog *backlog, const Job *job)
{
    const JobRuns *runs = runs_of(backlog, job);
    return runs ? runs->instrumented : NULL;
}

const char *backlog_queries(const Backlog *backlog, const Job *job, int round)
{
    const RoundSpan *span = stored_job_span(plan_recorded_job(backlog->wanted, job), round);
    return span ? span->queries : NULL;
}

const GPtrArray *backlog_finished_runs(const Backlog *backlog, const Job *job)
{
    const JobRuns *runs = runs_of(backlog, job);
    return runs ? runs->finished : NULL;
}

const Run *backlog_passed_run(const Backlog *backlog, const Job *job, int round)
{
    const JobRuns *runs = runs_of(backlog, job);
    return runs ? g_hash_table_lookup(runs->passed, GINT_TO_POINTER(round)) : NULL;
}
