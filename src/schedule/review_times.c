/*
 * There are four stages: a pilot round and the other rounds of the chosen workloads, and then the
 * same for the largest loss at other sizes. Each stage is planned from the runs that are stored,
 * and its plan is stored before it runs, so a review can be resumed anywhere.
 *
 * No choice biases a verdict. The workloads are chosen by lines and by counts. A pilot decides only
 * how often to repeat each, by the mean of both sides. The sizes get rounds of their own. The
 * number of rounds is fixed before they begin.
 */
#include "schedule/review_times.h"

#include "analysis/analyse.h"
#include "analysis/review.h"
#include "plan/block_scripts.h"
#include "schedule/picked_rounds.h"

#include <math.h>

/* From eight rounds up a wild one is trimmed, and from five the rounds are compared in pairs. */
enum { LEAST_ROUNDS = 8, ROUNDS_OF_SIZES = 6 };

/*
 * The layout of the code moves a time more than the noise within a run does. So runs are short, and
 * there are many rounds, each in a new layout.
 */
enum { MILLISECONDS_A_RUN = 40, PILOT_REPEAT = 3, LEAST_REPEAT = 3, MOST_REPEAT = 15 };

/* The sizes are a quarter, four times, and if that promises to be quick enough, 16 times. */
enum { SIZE_STEP = 4, SLOWEST_MILLISECONDS = 400 };

typedef struct {
    Execution *execution;
    TimingRequest request;
    int round; /* the first of the next stage */
    int pilot_round;
    double seconds_of_last_stage; /* 0 if an earlier execution ran it */
    Results *results;             /* what is stored so far, and the study of that */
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

/* Each plan_ function fills in the PICKS of a stage, and returns the number of its rounds. */

static int plan_pilot(const Timing *timing, GArray *picks)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_extend(names, timing->request.names, NULL, NULL);
    ARRAY_FOREACH(const WorkloadOutcome, outcome, timing->outcomes)
        if (outcome->count && outcome->count->verdict != VERDICT_NO_REGRESSION)
            g_ptr_array_add(names, (gpointer)outcome->name);
    g_autoptr(GPtrArray) fatal = review_fatal_workloads(timing->results->runs);
    ARRAY_FOREACH(const char, name, names)
        if (!g_ptr_array_find(fatal, name, NULL))
            add_pick(picks, (WorkloadPick){.name = name, .repeat = PILOT_REPEAT});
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
static double seconds_of_pilot(const Timing *timing)
{
    double seconds = timing->execution->revision->variants->len;
    ARRAY_FOREACH(const Run, run, timing->results->runs)
        seconds += run->round == timing->pilot_round ? run_details(run)->seconds : 0;
    return seconds;
}

static int rounds_that_fit(const Timing *timing, double seconds, int least, int most)
{
    return (int)CLAMP(seconds / seconds_of_pilot(timing), least, MAX(least, most));
}

static int plan_rounds(const Timing *timing, GArray *picks)
{
    pick_all_timed(timing, picks);
    return rounds_that_fit(timing, timing->request.seconds - timing->seconds_of_last_stage,
                           LEAST_ROUNDS - 1, timing->request.most_rounds - 1);
}

static int plan_more_rounds(const Timing *timing, GArray *picks)
{
    pick_all_timed(timing, picks);
    return rounds_that_fit(timing, timing->request.seconds, 1, timing->request.most_rounds);
}

static int own_size(const Timing *timing, const char *name)
{
    const WorkloadTask *script = blocks_find_script(timing->execution->blocks, name);
    return script ? script->size : 0;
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
            /* Assume that the next size multiplies the time by as much as this one did. */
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
    gboolean is_pilot;
} Stage;

static const Stage pilot = {"Trying the workloads", plan_pilot, TRUE};
static const Stage later_stages[] = {
    {"Timing", plan_rounds},
    {"Trying the largest loss at other sizes", plan_pilot_of_sizes, TRUE},
    {"Timing those sizes", plan_rounds_of_sizes}};
static const Stage further_stage = {"Timing again", plan_more_rounds};

static gboolean plan_stage(Timing *timing, const Stage *stage, GError **error)
{
    if (!take_stock(timing, error))
        return FALSE;
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(WorkloadPick));
    int rounds = stage->plan(timing, picks);
    if (picks->len)
        timing->execution->options->listener->say("%s: %u in %d round%s.", stage->title, picks->len,
                                                  rounds, text_plural(rounds));
    return picked_rounds_add(timing->execution, picks, timing->round, rounds, error);
}

/* Runs STAGE as it is stored, or else as it is planned now. It may have nothing to run. */
static gboolean run_stage(Timing *timing, const Stage *stage, GError **error)
{
    Execution *execution = timing->execution;
    int first = timing->round;
    if (!picked_rounds_end(execution, first) && !plan_stage(timing, stage, error))
        return FALSE;
    int last = picked_rounds_end(execution, first);
    if (!last)
        return TRUE;
    /* If the next stage has picked just the same, the two are stored as one span. */
    if (stage->is_pilot)
        last = first;
    double start = execution->driver->clock_seconds(execution->driver);
    if (!picked_rounds_run(execution, first, last, stage->title, error))
        return FALSE;
    timing->seconds_of_last_stage = execution->driver->clock_seconds(execution->driver) - start;
    timing->round = last + 1;
    return TRUE;
}

static gboolean first_round_was_fatal(const Timing *timing)
{
    ARRAY_FOREACH(const Run, run, timing->results->runs)
        if (run->round == 1 && review_fatal_workload(run))
            return TRUE;
    return FALSE;
}

/*
 * A crash in the pilot loses the times of all scripts, so the others get a second one. There is no
 * third, since a side that fails in two rounds has no valid verdict.
 */
static gboolean run_pilots(Timing *timing, GError **error)
{
    if (!take_stock(timing, error))
        return FALSE;
    if (!first_round_was_fatal(timing) &&
        (!run_stage(timing, &pilot, error) || !take_stock(timing, error)))
        return FALSE;
    if (!first_round_was_fatal(timing))
        return TRUE;
    timing->round = timing->pilot_round = 2;
    return run_stage(timing, &pilot, error);
}

gboolean review_times_run(Execution *execution, TimingRequest request, GError **error)
{
    g_auto(Timing) timing = {
        .execution = execution, .request = request, .round = 1, .pilot_round = 1};
    guint done = execution->done;
    if (!run_pilots(&timing, error))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(later_stages); i++)
        if (!run_stage(&timing, &later_stages[i], error))
            return FALSE;
    while (picked_rounds_end(execution, timing.round))
        if (!run_stage(&timing, &further_stage, error))
            return FALSE;
    gboolean was_over = execution->done == done;
    return !(request.adds_rounds && was_over) || run_stage(&timing, &further_stage, error);
}
