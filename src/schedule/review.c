/*
 * The steps of a review: trace, count, time, and search the regression tests.
 *
 * One run has all the scripts that share a server, so a script that crashes the server loses the
 * results of the others. The run says which script that was. It is called fatal, and is left out
 * of all later runs, beginning with a repeat of the one that was lost.
 */
#include "schedule/review.h"

#include "analysis/review.h"
#include "base/error.h"
#include "plan/block_scripts.h"
#include "schedule/counts.h"
#include "schedule/picked_rounds.h"
#include "schedule/reach.h"
#include "schedule/regress.h"
#include "schedule/review_choice.h"
#include "schedule/review_times.h"

#include <math.h>

/* These hold for the usual budget, and grow with it. */
enum { CHOSEN_SCRIPTS = 10, MOST_ROUNDS = 16, SECONDS_FOR_TESTS = 30 };

enum { SECONDS_FOR_SIZES = 20 };

/* Each costs a run, and more would tell the patch's author nothing new. */
enum { MOST_FATAL_SCRIPTS = 10 };

typedef struct {
    Execution *execution;
    double scale;          /* of the budget, against the usual one */
    gboolean has_chosen;   /* an earlier execution has begun to time what it chose */
    gboolean is_cut_short; /* by a broken server, whose failed trace is all there is to tell */
    Results *stored;
    GPtrArray *fatal; /* the names of the fatal scripts */
} Review;

static void review_clear(Review *review)
{
    g_clear_pointer(&review->stored, results_free);
    g_clear_pointer(&review->fatal, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)

static gboolean take_stock(Review *review, GError **error)
{
    review_clear(review);
    review->stored = execution_load(review->execution, error);
    if (!review->stored)
        return FALSE;
    review->fatal = review_fatal_workloads(review->stored->runs);
    return TRUE;
}

static gboolean is_fatal(const Review *review, const char *name)
{
    return g_ptr_array_find(review->fatal, name, NULL);
}

/* Whether the last run is to be repeated, if so many fatal scripts were KNOWN before it. */
static gboolean must_repeat(const Review *review, guint known)
{
    return review->fatal->len > known && known < MOST_FATAL_SCRIPTS;
}

/*
 * What is left to trace of SCRIPTS, as in RoundSpan: NULL for all, and "" for none. Those after the
 * last fatal one go first, so that a further crash wastes no time on scripts that have passed.
 */
static const char *list_survivors(const Review *review, const GPtrArray *scripts)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new(), passed = g_ptr_array_new();
    ARRAY_FOREACH(const WorkloadTask, task, scripts) {
        if (is_fatal(review, task->workload->name)) {
            g_ptr_array_extend(passed, names, NULL, NULL);
            g_ptr_array_set_size(names, 0);
        } else {
            g_ptr_array_add(names, (gpointer)task->workload->name);
        }
    }
    if (names->len == scripts->len)
        return NULL;
    if (review->fatal->len >= MOST_FATAL_SCRIPTS)
        g_ptr_array_set_size(names, 0);
    g_ptr_array_extend(names, passed, NULL, NULL);
    g_autofree char *list = text_join(names, ",");
    return text_intern_string(list);
}

static gboolean trace_scripts(Review *review, const RoundBlock *block, GError **error)
{
    g_autoptr(GPtrArray) scripts = block_scripts(block);
    for (gboolean is_due = scripts->len > 0; is_due;) {
        guint known = review->fatal->len;
        const char *members = list_survivors(review, scripts);
        if (text_equal(members, ""))
            break;
        if (!reach_trace_members(review->execution, block, members, error) ||
            !take_stock(review, error))
            return FALSE;
        is_due = must_repeat(review, known);
    }
    return TRUE;
}

/*
 * Whether a server is too broken to go on with: its trace failed with no script to blame. Only the
 * first block counts, since the others have settings that a sound server may refuse.
 */
static gboolean has_broken_server(const Review *review)
{
    const Execution *execution = review->execution;
    if (!execution->changes || review->fatal->len)
        return FALSE;
    const RoundBlock *block = execution->blocks->pdata[0];
    ARRAY_FOREACH(const Job, job, block->jobs)
        if (g_hash_table_contains(execution->changes, job->variant) &&
            !g_hash_table_lookup(execution->traced_jobs, job))
            return TRUE;
    return FALSE;
}

static gboolean trace(Review *review, GError **error)
{
    Execution *execution = review->execution;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        if (!trace_scripts(review, block, error))
            return FALSE;
        review->is_cut_short = has_broken_server(review);
        if (review->is_cut_short)
            return TRUE;
    }
    /*
     * The few workloads that are experiments take as long to trace as all the scripts. So they are
     * traced only if a changed function is still unreached, or the budget is larger.
     */
    if (review->has_chosen ||
        (review->scale <= 1 && !review_misses_a_function(review->stored->runs)))
        return TRUE;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        g_autoptr(GPtrArray) scripts = block_scripts(block);
        if (scripts->len == 0 && !reach_trace_block(execution, block, error))
            return FALSE;
    }
    return take_stock(review, error);
}

/* Counts the scripts of BLOCK among NAMES. An experiment would take minutes under valgrind. */
static gboolean count(Review *review, const RoundBlock *block, const GPtrArray *names,
                      GError **error)
{
    guint known;
    do {
        known = review->fatal->len;
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        ARRAY_FOREACH(char, name, names)
            if (block_find_script(block, name) && !is_fatal(review, name))
                g_ptr_array_add(own, name);
        if (own->len == 0)
            break;
        g_autofree char *list = text_join(own, ",");
        if (!counts_run_briefly(review->execution, block, text_intern_string(list), error) ||
            !take_stock(review, error))
            return FALSE;
    } while (must_repeat(review, known));
    return TRUE;
}

static double seconds_left(const Review *review)
{
    Driver *driver = review->execution->driver;
    return review->scale * REVIEW_USUAL_SECONDS -
           (driver->clock_seconds(driver) - review->execution->started);
}

static gboolean run_steps(Review *review, GError **error)
{
    Execution *execution = review->execution;
    if (!take_stock(review, error) || !trace(review, error))
        return FALSE;
    if (review->is_cut_short)
        return TRUE;
    g_auto(ReviewChoice) choice =
        review_choose(execution, review->stored->runs, (int)ceil(CHOSEN_SCRIPTS * review->scale));
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        if (!review->has_chosen && !count(review, block, choice.counted, error))
            return FALSE;

    int searches =
        (choice.added->len + choice.removed->len > 0) + regress_is_planner_patch(execution);
    double search_seconds = SECONDS_FOR_TESTS * review->scale;
    TimingRequest request = {.names = choice.timed,
                             .seconds = seconds_left(review) - SECONDS_FOR_SIZES -
                                        searches * search_seconds,
                             .most_rounds = (int)ceil(MOST_ROUNDS * review->scale),
                             .adds_rounds = execution->options->budget > 0};
    return review_times_run(execution, request, error) &&
           regress_find_statements(execution, choice.added, choice.removed, search_seconds,
                                   error) &&
           regress_find_plan_changes(execution, search_seconds, error);
}

gboolean review_run(Execution *execution, GError **error)
{
    if (!execution_start(execution, error))
        return FALSE;
    execution_announce(execution);
    const json_t *budget = plan_option(&execution->plan_options, "budget");
    g_auto(Review) review = {.execution = execution,
                             .scale = budget ? json_number_value(budget) / REVIEW_USUAL_SECONDS : 1,
                             .has_chosen = picked_rounds_end(execution, 1) > 0};
    if (!run_steps(&review, error)) {
        (*error)->code = ERROR_SYSTEM;
        return execution_hint_resume(execution, error);
    }
    return TRUE;
}
