/*
 * There are four spans of rounds: a pilot and the rounds of the chosen workloads, and then the same
 * for the largest loss at other sizes. No verdict is biased by a choice. The workloads are chosen
 * by lines and by counts, a pilot decides only how often to repeat, by the sum of all sides, and
 * the sizes get rounds of their own. The number of rounds is fixed before they begin.
 */
#include "schedule/review_times.h"

#include "analysis/analyse.h"
#include "analysis/review.h"
#include "plan/steps/workloads.h"
#include "schedule/picked_rounds.h"

#include <math.h>

/* From eight rounds up a wild one is trimmed, and from five the rounds are compared in pairs. */
enum { LEAST_ROUNDS = 8, ROUNDS_OF_SIZES = 6 };

/* A link's luck outweighs the noise within a run, so a run is short and the rounds are many. */
enum { MILLISECONDS_A_RUN = 40, PILOT_REPEAT = 3, LEAST_REPEAT = 3, MOST_REPEAT = 15 };

/* The sizes are a quarter, four times, and if that promises to be quick enough, 16 times. */
enum { SIZE_STEP = 4, SLOWEST_MILLISECONDS = 400 };

typedef struct {
    Execution *execution;
    TimingRequest request;
    double seconds_of_last_span; /* 0 if an earlier execution ran it */
    Results *results;            /* what is stored so far, and the study of that */
    Study *study;
    GPtrArray *outcomes;
} Timing;

static void timing_clear(Timing *timing)
{
    g_clear_pointer(&timing->outcomes, g_ptr_array_unref);
    g_clear_pointer(&timing->study, study_free);
    g_clear_pointer(&timing->results, results_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timing, timing_clear)

static gboolean take_stock(Timing *timing, GError **error)
{
    timing_clear(timing);
    timing->results = execution_load(timing->execution, error);
    if (!timing->results)
        return FALSE;
    StudyOptions options = {.criteria = timing->execution->options->criteria};
    timing->study = study_new(timing->results, &options, NULL);
    timing->outcomes = timing->study ? review_outcomes(timing->study) : NULL;
    return TRUE;
}

static void add_pick(GArray *picks, WorkloadPick pick)
{
    for (guint i = 0; i < picks->len; i++) {
        const WorkloadPick *known = &g_array_index(picks, WorkloadPick, i);
        if (known->name == pick.name && known->size == pick.size)
            return;
    }
    g_array_append_val(picks, pick);
}

static double mean_milliseconds(const Comparison *time)
{
    return (time->baseline->median + time->candidate->median) / 2;
}

static int repeat_for(double milliseconds)
{
    if (milliseconds > MILLISECONDS_A_RUN)
        return 1;
    return (int)CLAMP(MILLISECONDS_A_RUN / milliseconds, LEAST_REPEAT, MOST_REPEAT);
}

/* Each of these fills in PICKS, and returns the number of their rounds. */

static int plan_pilot(const Timing *timing, GArray *picks)
{
    ARRAY_FOREACH(const char, name, timing->request.names)
        add_pick(picks, (WorkloadPick){.name = name, .repeat = PILOT_REPEAT});
    ARRAY_FOREACH(const WorkloadOutcome, outcome, timing->outcomes)
        if (outcome->count->verdict != VERDICT_NO_REGRESSION)
            add_pick(picks, (WorkloadPick){.name = outcome->name, .repeat = PILOT_REPEAT});
    return 1;
}

/* A workload that failed in the pilot has no time, and would only fail again. */
static void pick_all_timed(const Timing *timing, GArray *picks)
{
    ARRAY_FOREACH(const WorkloadOutcome, outcome, timing->outcomes)
        if (outcome->time)
            add_pick(picks, (WorkloadPick){.name = outcome->name,
                                           .repeat = repeat_for(mean_milliseconds(outcome->time))});
}

/* Linking is in no run's time, and takes about a second a side. */
static double seconds_of_first_round(const Timing *timing)
{
    double seconds = timing->execution->revision->variants->len;
    ARRAY_FOREACH(const Run, run, timing->results->runs)
        seconds += run->round == 1 ? run_details(run)->seconds : 0;
    return seconds;
}

static int rounds_that_fit(const Timing *timing, double seconds, int least, int most)
{
    return (int)CLAMP(seconds / seconds_of_first_round(timing), least, MAX(least, most));
}

static int plan_rounds(const Timing *timing, GArray *picks)
{
    pick_all_timed(timing, picks);
    return rounds_that_fit(timing, timing->request.seconds - timing->seconds_of_last_span,
                           LEAST_ROUNDS - 1, timing->request.most_rounds - 1);
}

static int plan_more_rounds(const Timing *timing, GArray *picks)
{
    pick_all_timed(timing, picks);
    return rounds_that_fit(timing, timing->request.seconds, 1, timing->request.most_rounds);
}

static int own_size(const Timing *timing, const char *name)
{
    const RoundBlock *block = picked_rounds_block_of(timing->execution, name);
    g_autoptr(GPtrArray) suites = job_suites(block->jobs->pdata[0]);
    ARRAY_FOREACH(const Step, suite, suites) {
        guint index = 0;
        if (suite->verb == &workloads_verb && g_ptr_array_find(suite->members, name, &index))
            return ((const WorkloadTask *)((const WorkloadsOptions *)suite->options)
                        ->tasks->pdata[index])
                ->size;
    }
    return 0;
}

static int times_larger(int size)
{
    return (int)MIN((gint64)size * SIZE_STEP, G_MAXINT);
}

static int plan_pilot_of_sizes(const Timing *timing, GArray *picks)
{
    ARRAY_FOREACH(const WorkloadOutcome, outcome, timing->outcomes) {
        OutcomeKind kind = outcome_kind(outcome);
        if ((kind != OUTCOME_SLOWER && kind != OUTCOME_COSTLIER) || !outcome_script(outcome->time))
            continue;
        int size = own_size(timing, outcome->name);
        add_pick(picks, (WorkloadPick){outcome->name, MAX(size / SIZE_STEP, 1), PILOT_REPEAT});
        add_pick(picks, (WorkloadPick){outcome->name, times_larger(size), 1});
        break;
    }
    return 1;
}

static int plan_rounds_of_sizes(const Timing *timing, GArray *picks)
{
    ARRAY_FOREACH(const WorkloadOutcome, outcome, timing->outcomes)
        ARRAY_FOREACH(const Comparison, one, outcome->resized) {
            int size = (int)labels_get_number(one->subject.labels, LABEL_SIZE);
            double milliseconds = mean_milliseconds(one);
            add_pick(picks, (WorkloadPick){outcome->name, size, repeat_for(milliseconds)});
            /* The next step is taken to cost as many times more as the last one did. */
            double next = milliseconds * milliseconds / mean_milliseconds(outcome->time);
            if (size > own_size(timing, outcome->name) && next < SLOWEST_MILLISECONDS)
                add_pick(picks,
                         (WorkloadPick){outcome->name, times_larger(size), repeat_for(next)});
        }
    return ROUNDS_OF_SIZES;
}

typedef struct {
    const char *title;
    int (*plan)(const Timing *timing, GArray *picks);
} Stage;

static const Stage stages[] = {{"Trying the workloads", plan_pilot},
                               {"Timing", plan_rounds},
                               {"Trying the largest loss at other sizes", plan_pilot_of_sizes},
                               {"Timing those sizes", plan_rounds_of_sizes}};
static const Stage further_stage = {"Timing again", plan_more_rounds};

static gboolean plan_stage(Timing *timing, const Stage *stage, int first, GError **error)
{
    if (!take_stock(timing, error))
        return FALSE;
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(WorkloadPick));
    int rounds = stage->plan(timing, picks);
    if (picks->len)
        timing->execution->options->listener->say("%s: %u in %d round%s.", stage->title, picks->len,
                                                  rounds, text_plural(rounds));
    return picked_rounds_add(timing->execution, picks, first, rounds, error);
}

/* Runs the span that begins with *ROUND, as stored or as STAGE plans it, and moves past that. */
static gboolean run_stage(Timing *timing, const Stage *stage, int *round, GError **error)
{
    Execution *execution = timing->execution;
    if (!picked_rounds_end(execution, *round) && !plan_stage(timing, stage, *round, error))
        return FALSE;
    double start = execution->driver->clock_seconds(execution->driver);
    if (!picked_rounds_run(execution, *round, stage->title, error))
        return FALSE;
    timing->seconds_of_last_span = execution->driver->clock_seconds(execution->driver) - start;
    int last = picked_rounds_end(execution, *round);
    *round = last ? last + 1 : *round;
    return TRUE;
}

gboolean review_times_run(Execution *execution, TimingRequest request, GError **error)
{
    g_auto(Timing) timing = {.execution = execution, .request = request};
    int round = 1;
    guint done = execution->done;
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++)
        if (!run_stage(&timing, &stages[i], &round, error))
            return FALSE;
    while (picked_rounds_end(execution, round))
        if (!run_stage(&timing, &further_stage, &round, error))
            return FALSE;
    gboolean was_over = execution->done == done;
    return !(request.adds_rounds && was_over) || run_stage(&timing, &further_stage, &round, error);
}
