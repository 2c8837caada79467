/*
 * Everything is counted twice, each time on new servers, since only that shows whether it is
 * steady. A count that differs between the sides gets a third run, in case luck was the same twice.
 * One that differs within a side gets five runs or more, like any noisy figure. A repeat takes only
 * the queries that need it.
 */
#include "schedule/counts.h"

#include "base/text.h"
#include "model/counts.h"
#include "plan/steps/queries.h"
#include "run/instruments/count/count.h"
#include "schedule/only.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Job *job;
    GPtrArray *runs; /* those that gave counts */
} Counted;

typedef struct {
    Execution *execution;
    const RoundBlock *block;
    const char *only;   /* as in RoundSpan */
    GPtrArray *sides;   /* Counted */
    GPtrArray *results; /* Results, which own the runs that are new */
    int least_runs, most_runs;
} Repeats;

static void counted_free(gpointer data)
{
    g_ptr_array_unref(((Counted *)data)->runs);
    g_free(data);
}

static void add_side(const Repeats *repeats, const Job *job)
{
    Counted side = {job, g_ptr_array_new()};
    ARRAY_FOREACH(Run, run, backlog_instrumented_runs(repeats->execution->backlog, job))
        if (run_has_counts(run) &&
            text_equal(run_provenance(run)->instrument, count_instrument()->name))
            g_ptr_array_add(side.runs, run);
    g_ptr_array_add(repeats->sides, g_memdup2(&side, sizeof side));
}

typedef struct {
    double least, most;
} Range;

static Range range_of(const Counted *side, const Part *part)
{
    Range range = {NAN, NAN};
    ARRAY_FOREACH(const Run, run, side->runs)
        FIGURES_FOREACH(figure, run)
            if (figure->node == part->node && run_figure_labels(run, figure) == part->labels)
                range = (Range){fmin(range.least, figure->value), fmax(range.most, figure->value)};
    return range;
}

static int runs_wanted_for_part(const Repeats *repeats, const Part *part)
{
    Range all = {NAN, NAN};
    ARRAY_FOREACH(const Counted, side, repeats->sides) {
        Range own = range_of(side, part);
        if (!isnan(own.least) && !counts_agree(own.least, own.most))
            return repeats->most_runs;
        all = (Range){fmin(all.least, own.least), fmax(all.most, own.most)};
    }
    return counts_agree(all.least, all.most) ? repeats->least_runs : RUNS_IF_MOVED;
}

/* QUERY is interned, or NULL for the steps that are not queries. */
static int runs_wanted(const Repeats *repeats, const Counted *side, const char *query)
{
    int wanted = repeats->least_runs;
    ARRAY_FOREACH(const Run, run, side->runs)
        ARRAY_FOREACH(const Part, part, run_details(run)->parts)
            if (suite_member(part->labels).value == query) {
                int own = runs_wanted_for_part(repeats, part);
                wanted = MAX(wanted, own);
            }
    return wanted;
}

/* Whether SIDE has counted QUERY fewer than NUMBER times, and wants that many. */
static gboolean lacks_run(const Repeats *repeats, const Counted *side, const char *query,
                          int number)
{
    int made = 0;
    ARRAY_FOREACH(const Run, run, side->runs) {
        const char *queries = run_instrumented_queries(run);
        made += !queries || (query && queries_list_has(queries, query));
    }
    return made < number && number <= runs_wanted(repeats, side, query);
}

/* Whether SIDE needs its run NUMBER. Sets *QUERIES, as in RoundSpan, to those that need it. */
static gboolean choose(const Repeats *repeats, const Counted *side, int number,
                       const char **queries)
{
    const char *only = repeats->only;
    *queries = only;
    if (!only && lacks_run(repeats, side, NULL, number))
        return TRUE;
    g_autoptr(GPtrArray) suites = job_suites(side->job), names = g_ptr_array_new();
    gboolean can_be_listed = TRUE;
    ARRAY_FOREACH(const Step, suite, suites)
        ARRAY_FOREACH(const char, name, suite->members)
            if ((!only || queries_list_has(only, name)) && lacks_run(repeats, side, name, number)) {
                array_add_once(names, name);
                can_be_listed &= !strchr(name, ',');
            }
    g_autofree char *list = text_join(names, ",");
    if (can_be_listed)
        *queries = text_intern_string(list);
    return names->len > 0;
}

/* Takes RESULTS over. Returns whether its run gave counts. */
static gboolean take_counts(const Repeats *repeats, const Counted *side, Results *results)
{
    g_ptr_array_add(repeats->results, results);
    Run *run = results->runs->pdata[0];
    const char *note = run_details(run)->note;
    if (run_has_counts(run))
        g_ptr_array_add(side->runs, run);
    else if (!run_details(run)->failure)
        repeats->execution->options->listener->warn(
            "nothing of %s was counted%s%s", job_name(side->job->variant->name, side->job->labels),
            note ? "\ndetail: " : "", note ? note : "");
    return run_has_counts(run);
}

/* Runs COUNT SIDES at once. Clears *HAS_COUNTED if a run gave no counts. */
static gboolean count_sides(const Repeats *repeats, gpointer *sides, guint count,
                            const char *queries, gboolean *has_counted, GError **error)
{
    g_autofree const Job **jobs = g_new(const Job *, count);
    for (guint i = 0; i < count; i++)
        jobs[i] = ((const Counted *)sides[i])->job;
    repeats->execution->options->listener->say(
        "Counting the instructions of %s with %s%s%s.", execution_jobs_title(jobs, count),
        instrument_title(count_instrument()->name), queries ? ", for " : "",
        queries ? text_excerpt(queries).text : "");
    g_autoptr(GPtrArray) done = execution_run_instrumented(repeats->execution, jobs, count,
                                                           count_instrument(), queries, error);
    for (guint i = 0; done && i < count; i++)
        *has_counted &= take_counts(repeats, sides[i], g_ptr_array_steal_index(done, 0));
    return done != NULL;
}

/* Every side chooses its queries before any side runs, so that all choose by the same counts. */
static gboolean count_all(const Repeats *repeats, int number, gboolean *has_counted, GError **error)
{
    g_autofree const char **queries = g_new0(const char *, repeats->sides->len);
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    ARRAY_FOREACH(Counted, side, repeats->sides)
        if (choose(repeats, side, number, &queries[due->len]))
            g_ptr_array_add(due, side);
    for (guint first = 0, count; first < due->len; first += count) {
        count = 1;
        while (count < execution_together(repeats->block) && first + count < due->len &&
               queries[first + count] == queries[first])
            count++;
        if (!count_sides(repeats, &due->pdata[first], count, queries[first], has_counted, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean count_block(Repeats repeats, GError **error)
{
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func(counted_free);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    repeats.sides = sides;
    repeats.results = results;
    ARRAY_FOREACH(const Job, job, repeats.block->jobs)
        if (!revision_is_control(repeats.execution->revision, job->variant->name))
            add_side(&repeats, job);
    gboolean has_counted = TRUE;
    for (int number = 1; number <= repeats.most_runs && has_counted; number++)
        if (!count_all(&repeats, number, &has_counted, error))
            return FALSE;
    return TRUE;
}

gboolean counts_run(Execution *execution, const RoundBlock *block, GError **error)
{
    const Labels *only = execution->options->only;
    int rounds = backlog_rounds(execution->backlog, block).least;
    Repeats repeats = {execution, block, only_queries(only, block->jobs->pdata[0]),
                       .least_runs = RUNS_OF_ANY, .most_runs = MAX(RUNS_IF_UNSTEADY, rounds)};
    return !only_takes_block(only, block) || count_block(repeats, error);
}

gboolean counts_run_briefly(Execution *execution, const RoundBlock *block, const char *members,
                            GError **error)
{
    return count_block((Repeats){execution, block, members, .least_runs = 1, .most_runs = 2},
                       error);
}
