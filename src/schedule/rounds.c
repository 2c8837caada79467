#include "schedule/rounds.h"

#include "analysis/analyse.h"
#include "base/error.h"
#include "base/number.h"
#include "model/facts.h"
#include "model/new_settings.h"
#include "schedule/extra_runs.h"
#include "schedule/follow_up.h"
#include "schedule/instruments.h"
#include "schedule/pace.h"
#include "schedule/reach.h"
#include "schedule/resume.h"
#include "schedule/round_order.h"
#include "schedule/shards.h"
#include "schedule/stopping.h"

#include <math.h>
#include <string.h>

enum {
    FAILED_BLOCKS_TO_LOOK_AHEAD = 2,
    FAILED_BLOCKS_TO_END = 4,
};

typedef struct {
    const RoundBlock *block;
    BlockRounds rounds;
    int round;         /* the last one done */
    int failed_rounds; /* in a row */
    gboolean is_given_up, is_decided;
    JobCost guess; /* for one job */
    Pace pace;
    guint runs_ahead, setups_ahead; /* that may still come */
    double counting_seconds;        /* as guessed, until it has been counted */
    Tally *tally;
} BlockState;

typedef struct {
    Execution *execution;
    const Listener *listener;
    GArray *states;
    NoiseMemory *memory;
    Pace pace;         /* of all blocks */
    char *failure;     /* the first one */
    gboolean has_hope; /* a whole round has passed, or a run has failed in another way */
} Rounds;

static void rounds_clear(Rounds *rounds)
{
    g_array_unref(rounds->states);
    g_clear_pointer(&rounds->memory, noise_memory_free);
    g_free(rounds->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rounds, rounds_clear)

static guint count_lacking(const Rounds *rounds, const BlockState *state, int round)
{
    guint lacking = 0;
    ARRAY_FOREACH(const Job, job, state->block->jobs)
        lacking += backlog_lacks(rounds->execution->backlog, job, round);
    return lacking;
}

static JobCost expected_cost(const Rounds *rounds, const BlockState *state)
{
    return pace_correct(&state->pace, &rounds->pace, state->guess);
}

static double budget_left(const Rounds *rounds)
{
    const Execution *execution = rounds->execution;
    if (execution->options->budget <= 0)
        return INFINITY;
    double spent = execution->driver->clock_seconds(execution->driver) - execution->started;
    return execution->options->budget - spent;
}

static double within_budget(const Rounds *rounds, double seconds)
{
    double left = budget_left(rounds);
    return left > 0 ? fmin(seconds, left) : seconds;
}

static void note_failure(Rounds *rounds, const char *failure)
{
    if (!rounds->failure)
        rounds->failure = g_strdup(failure);
    rounds->has_hope |= !stopping_failures_are_alike(rounds->failure, failure);
}

static double least_seconds_left(const Rounds *rounds)
{
    double seconds = 0;
    for (guint i = 0; i < rounds->states->len; i++) {
        const BlockState *state = &g_array_index(rounds->states, BlockState, i);
        guint sure_runs = MAX(state->rounds.least - state->round, 0) * state->block->jobs->len;
        seconds += MIN(sure_runs, state->runs_ahead) * state->guess.run_seconds;
    }
    return seconds;
}

/* How far the execution has got. The title is for the caller to fill in. */
static Progress look_ahead(const Rounds *rounds)
{
    Progress progress = {0};
    for (guint i = 0; i < rounds->states->len; i++) {
        const BlockState *state = &g_array_index(rounds->states, BlockState, i);
        JobCost cost = expected_cost(rounds, state);
        progress.seconds_left += state->counting_seconds;
        if (state->runs_ahead == 0)
            continue;
        progress.seconds_left +=
            state->runs_ahead * cost.run_seconds + state->setups_ahead * cost.setup_seconds;
        progress.may_stop_early |= state->rounds.least < state->rounds.most;
        progress.is_open_ended |= cost.is_open_ended;
    }
    progress.seconds_left = within_budget(rounds, progress.seconds_left);
    /*
     * An open-ended estimate is shown as "at least", so it must count only the rounds that are sure
     * to run.
     */
    if (progress.is_open_ended && progress.may_stop_early)
        progress.seconds_left = least_seconds_left(rounds);
    return progress;
}

/* For COUNT JOBS, the first of which is run NUMBER of the execution. */
static const char *title_of(const Rounds *rounds, const BlockState *state, const Job *const *jobs,
                            guint count, guint number)
{
    guint total = rounds->execution->done;
    for (guint i = 0; i < rounds->states->len; i++)
        total += g_array_index(rounds->states, BlockState, i).runs_ahead;
    return text_intern("[%u/%u] %s, round %d%s", number, total, execution_jobs_title(jobs, count),
                       state->round + 1, count > 1 ? ", in turns" : "");
}

/* As execution_run(). The time of runs that fail says nothing of those to come. */
static GPtrArray *run_and_time(Rounds *rounds, BlockState *state, const Job *const *jobs,
                               guint count, GError **error)
{
    Execution *execution = rounds->execution;
    const Execution before = *execution;
    double start = execution->driver->clock_seconds(execution->driver);
    GPtrArray *done =
        execution_run(execution, jobs, count, state->round + 1, &state->is_given_up, error);
    state->runs_ahead -= count;
    state->setups_ahead -= MIN(count, state->setups_ahead);
    if (!done || execution->failed > before.failed)
        return done;
    double seconds = execution->driver->clock_seconds(execution->driver) - start;
    guint setups = execution->setups - before.setups;
    double setup_seconds = execution->setup_seconds - before.setup_seconds;
    pace_add(&state->pace, state->guess, count, seconds, setups, setup_seconds);
    pace_add(&rounds->pace, state->guess, count, seconds, setups, setup_seconds);
    return done;
}

/* Clears *ALL_OK if a run fails. */
static gboolean run_jobs(Rounds *rounds, BlockState *state, const Job *const *jobs, guint count,
                         gboolean *all_ok, GError **error)
{
    Execution *execution = rounds->execution;
    guint number = execution->done + 1;
    Progress start = look_ahead(rounds);
    start.title = title_of(rounds, state, jobs, count, number);
    start.sets_up = execution->driver->needs_setup(execution->driver, jobs[0]);
    rounds->listener->run_starts(&start);

    g_autoptr(GPtrArray) done = run_and_time(rounds, state, jobs, count, error);
    ARRAY_FOREACH(const Results, results, done) {
        const Run *run = results->runs->pdata[0];
        if (run_details(run)->failure) {
            *all_ok = FALSE;
            note_failure(rounds, run_details(run)->failure);
            if (!execution_check_figure(execution, run, error))
                return FALSE;
            continue;
        }
        tally_add(state->tally, run);
        if (state->is_given_up)
            continue;
        Progress end = look_ahead(rounds);
        end.title = title_of(rounds, state, &jobs[results_index], 1, number + results_index);
        rounds->listener->run_passed(&end, run);
    }
    return done != NULL;
}

static void consider_stopping(Rounds *rounds, BlockState *state)
{
    const char *name = state->block->labels ? labels_text(state->block->labels) : "the case";
    int sure_rounds = MAX(state->rounds.least, state->rounds.stored);
    /*
     * A block's noise is passed to later blocks before it can first stop. Taken at the stop, it
     * would be too low, since stopping picks the moments that look quiet by chance.
     */
    if (state->round == sure_rounds)
        tally_lend_noise(state->tally, rounds->memory);
    if (state->is_given_up)
        rounds->listener->warn("giving up on %s, since it keeps failing", name);
    else if (state->round >= sure_rounds)
        state->is_decided = tally_is_decided(state->tally, rounds->memory);
    if (state->is_decided)
        rounds->listener->say("%s is decided after %d rounds.", name, state->round);
}

static gboolean run_round(Rounds *rounds, BlockState *state, GError **error)
{
    g_autoptr(GPtrArray) groups =
        round_order_of_lacking(rounds->execution, state->block, state->round + 1);
    gboolean all_ok = TRUE;
    ARRAY_FOREACH(const GPtrArray, jobs, state->is_given_up ? NULL : groups)
        if (!run_jobs(rounds, state, (const Job *const *)jobs->pdata, jobs->len, &all_ok, error))
            return FALSE;
    state->round++;
    rounds->has_hope |= all_ok;
    state->failed_rounds = all_ok ? 0 : state->failed_rounds + 1;
    state->is_given_up |= state->failed_rounds >= FAILED_ROUNDS_TO_GIVE_UP;
    if (state->round < state->rounds.most)
        consider_stopping(rounds, state);
    if (state->is_given_up || state->is_decided)
        state->runs_ahead = 0;
    /* A set-up that luck has a part in is done again for each run. */
    Driver *driver = rounds->execution->driver;
    const GPtrArray *first = array_at(groups, 0);
    if (first)
        state->setups_ahead = driver->needs_setup(driver, first->pdata[0]) ? state->runs_ahead : 0;
    return TRUE;
}

static gboolean wants_round(const BlockState *state, int last_round)
{
    return !state->is_given_up && !state->is_decided &&
           state->round < MIN(last_round, state->rounds.most);
}

static double round_seconds(const Rounds *rounds, const BlockState *state)
{
    Driver *driver = rounds->execution->driver;
    gboolean sets_up = driver->needs_setup(driver, state->block->jobs->pdata[0]);
    JobCost cost = expected_cost(rounds, state);
    return state->block->jobs->len * (cost.run_seconds + (sets_up ? cost.setup_seconds : 0));
}

/*
 * Gives each undecided block an equal share of the time that is left, in one go, since coming back
 * to a block means doing its set-up again. *HAS_RUN says whether any round fitted.
 */
static gboolean share_out_budget(Rounds *rounds, gboolean *has_run, GError **error)
{
    *has_run = FALSE;
    for (guint i = 0; i < rounds->states->len; i++) {
        BlockState *state = &g_array_index(rounds->states, BlockState, i);
        guint waiting = 0;
        for (guint k = i; k < rounds->states->len; k++)
            waiting += wants_round(&g_array_index(rounds->states, BlockState, k), G_MAXINT);
        double for_others = waiting ? budget_left(rounds) * (waiting - 1) / waiting : 0;
        for (double kept = 0; wants_round(state, G_MAXINT) &&
                              round_seconds(rounds, state) <= budget_left(rounds) - kept;
             kept = for_others) {
            if (!run_round(rounds, state, error))
                return FALSE;
            *has_run = TRUE;
        }
        rounds->execution->driver->release_setup(rounds->execution->driver, NULL);
    }
    return TRUE;
}

/*
 * Takes from WAITING the block to run after DONE others. Neighbouring cases tend to fail alike. So
 * while every block has failed in one way, the last and the middle one go next: if those fail too,
 * the cause is not in the cases.
 */
static BlockState *take_next_block(const Rounds *rounds, GPtrArray *waiting, guint done)
{
    guint index = 0;
    if (!rounds->has_hope && done == FAILED_BLOCKS_TO_LOOK_AHEAD)
        index = waiting->len - 1;
    else if (!rounds->has_hope && done > FAILED_BLOCKS_TO_LOOK_AHEAD)
        index = (waiting->len - 1) / 2;
    return g_ptr_array_remove_index(waiting, index);
}

/* Takes each block to its least or its most rounds, or as far as an earlier execution got. */
static gboolean run_blocks(Rounds *rounds, gboolean only_least, GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < rounds->states->len; i++)
        g_ptr_array_add(waiting, &g_array_index(rounds->states, BlockState, i));
    for (guint done = 0; waiting->len; done++) {
        if (!rounds->has_hope && done == FAILED_BLOCKS_TO_END) {
            rounds->execution->is_hopeless = TRUE;
            return error_system(error,
                                "stopping with %u case%s untried, since the same failure ended "
                                "case after case: %.*s",
                                waiting->len, text_plural(waiting->len),
                                (int)strcspn(rounds->failure, "\n"), rounds->failure);
        }
        BlockState *state = take_next_block(rounds, waiting, done);
        if (!reach_trace_block(rounds->execution, state->block, error))
            return FALSE;
        int last_round = only_least ? state->rounds.least : state->rounds.most;
        while (wants_round(state, MAX(last_round, state->rounds.stored)))
            if (!run_round(rounds, state, error))
                return FALSE;
        if (!state->is_given_up &&
            !instruments_follow_block(rounds->execution, state->block, error))
            return FALSE;
        state->counting_seconds = 0;
        if (rounds->states->len > 1)
            rounds->execution->driver->release_setup(rounds->execution->driver, NULL);
    }
    return TRUE;
}

static void state_clear(gpointer state)
{
    tally_free(((BlockState *)state)->tally);
}

static void take_stock(Rounds *rounds)
{
    const Execution *execution = rounds->execution;
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks) {
        JobCost guess = cost_of_job(block->jobs->pdata[0]);
        guess.run_seconds = fmax(guess.run_seconds, 0.01);
        ExtraRuns counting = {0};
        extra_runs_add_counts(&counting, execution, block);
        BlockState state = {.block = block,
                            .rounds = backlog_rounds(execution->backlog, block),
                            .guess = guess,
                            .setups_ahead = block->jobs->len,
                            .counting_seconds = counting.least_seconds,
                            .tally = tally_new(block->experiment, execution->revision,
                                               execution->plan->blocks->len,
                                               execution->options->criteria)};
        ARRAY_FOREACH(const Job, job, block->jobs)
            ARRAY_FOREACH(const Run, run, backlog_finished_runs(execution->backlog, job))
                tally_add(state.tally, run);
        for (int round = 1; round <= state.rounds.most; round++)
            state.runs_ahead += count_lacking(rounds, &state, round);
        g_array_append_val(rounds->states, state);
    }
}

static NoiseMemory *recall_noise(const Execution *execution, GError **error)
{
    StudyOptions options = {.metrics = execution->plan->common->decide,
                            .criteria = execution->options->criteria};
    g_autoptr(Results) earlier = results_new();
    if (study_options_share_noise(&options, execution->revision) &&
        !store_load_earlier(execution->store, execution->revision, POOLED_REVISIONS, earlier,
                            error))
        return NULL;
    return study_recall_noise(earlier, execution->revision, &options);
}

static gboolean run_all(Execution *execution, GError **error)
{
    g_auto(Rounds) rounds = {.execution = execution,
                             .listener = execution->options->listener,
                             .states = g_array_new(FALSE, FALSE, sizeof(BlockState))};
    g_array_set_clear_func(rounds.states, state_clear);
    take_stock(&rounds);
    rounds.memory = recall_noise(execution, error);
    if (!rounds.memory)
        return FALSE;

    /* Under a budget, every block gets its minimum before any gets more. */
    gboolean has_budget = execution->options->budget > 0;
    if (!run_blocks(&rounds, has_budget, error))
        return FALSE;
    if (budget_left(&rounds) < 0)
        rounds.listener->warn("the least number of rounds took longer than the budget");
    for (gboolean has_run = has_budget; has_run;)
        if (!share_out_budget(&rounds, &has_run, error))
            return FALSE;
    return TRUE;
}

static void warn_before_starting(const Execution *execution)
{
    const Listener *listener = execution->options->listener;
    RoundsCost cost = {0};
    ARRAY_FOREACH(const RoundBlock, block, execution->blocks)
        cost_add_rounds(&cost, block->jobs);
    double needed = cost.bytes, available = execution->driver->free_bytes(execution->driver);
    if (needed > available)
        listener->warn(
            "the data directories need about %s, but only %s is free\nhint: Name another "
            "place with --work-dir.",
            number_bytes(needed).text, number_bytes(available).text);
    const GPtrArray *variants = execution->revision->variants;
    const Variant *first = variants->pdata[0];
    ARRAY_FOREACH(const Variant, variant, variants)
        if (variant != first && variant->facts == first->facts &&
            labels_get(first->facts, FACT_BINARY))
            listener->warn(
                "%s is the same build as %s, with the same settings, so any difference is noise\n"
                "hint: Say where its programs are, with --variant %s=BINDIR.",
                variant->name, first->name, variant->name);
}

gboolean rounds_run(Execution *execution, GError **error)
{
    g_assert(execution->blocks && !execution->shards && error);
    if (!execution_start(execution, error))
        return FALSE;
    execution_announce(execution);
    warn_before_starting(execution);
    if (!reach_survey(execution, error) || !run_all(execution, error) ||
        !instruments_follow_rounds(execution, error)) {
        (*error)->code = ERROR_SYSTEM;
        return execution_hint_resume(execution, error);
    }
    execution_close(execution);
    return TRUE;
}

static int choose_seed(const Execution *execution)
{
    const ExecutionOptions *options = execution->options;
    if (execution->earlier)
        return revision_count(execution_earlier(execution), FACT_SEED);
    if (options->has_seed)
        return options->seed;
    /* Shards are merged into one revision, which has one seed. */
    if (options->shard.count)
        return (int)(g_str_hash(options->revision) % G_MAXINT);
    return g_random_int_range(0, G_MAXINT);
}

/* The major version of the oldest server, or 0 if one is not known, as in a dry run. */
static int oldest_version(const Revision *revision)
{
    int oldest = G_MAXINT;
    ARRAY_FOREACH(const Variant, variant, revision->variants) {
        int own = variant_major_version(variant);
        oldest = MIN(oldest, own);
    }
    return oldest;
}

static gboolean is_too_new(const Experiment *experiment, int version)
{
    return version && experiment->is_optional && experiment->required_version > version;
}

static void leave_out_what_is_too_new(Execution *execution)
{
    Revision *revision = execution->revision;
    int version = oldest_version(revision);
    guint cases = 0;
    ARRAY_FOREACH(const Experiment, experiment, execution->plan->experiments)
        cases += is_too_new(experiment, version) ? 0 : experiment->cases->len;
    revision->facts = labels_with(revision->facts, FACT_CASES, text_intern("%u", cases));
    for (guint i = execution->blocks->len; i-- > 0;)
        if (is_too_new(((const RoundBlock *)execution->blocks->pdata[i])->experiment, version))
            g_ptr_array_remove_index(execution->blocks, i);
}

gboolean rounds_plan(Execution *execution, GError **error)
{
    const ExecutionOptions *options = execution->options;
    g_assert(!options->shard.count || options->revision);
    PlanOptions *plan_options = &execution->plan_options;
    if (options->resumes) {
        execution->experiment = plan_peek_name(options->files, plan_options, error);
        if (!execution->experiment || !execution_resume(execution, error))
            return FALSE;
        resume_recall_options(plan_options, execution_earlier(execution));
    }
    const Plan *plan = execution->plan = plan_load(options->files, plan_options, error);
    if (!plan)
        return FALSE;
    plan_options->commits = resume_share_commits(plan->common, plan_options->commits);
    execution_advise(execution);
    execution->experiment = plan->name;
    execution->instruments = instruments_asked_for(options);
    execution->facts =
        labels_with(execution->facts, FACT_SEED, text_intern("%d", choose_seed(execution)));
    if (!shards_count(execution, error) || !execution_describe(execution, error))
        return FALSE;
    shards_select_blocks(execution);
    leave_out_what_is_too_new(execution);
    return TRUE;
}

gboolean rounds_prepare(Execution *execution, GError **error)
{
    return rounds_plan(execution, error) &&
           (!execution->earlier || follow_up_plan(execution, error)) &&
           reach_prepare(execution, error);
}
