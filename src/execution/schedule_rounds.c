#include "execution/schedule_rounds.h"

#include "base/number.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "execution/stopping.h"
#include "experiment/cost.h"
#include "ingest/run_folder.h"
#include "reports/document/figures.h"

#include <math.h>
#include <string.h>

enum {
    FAILED_ROUNDS_TO_GIVE_UP = 2,
    FAILED_BLOCKS_TO_LOOK_AHEAD = 2,
    FAILED_BLOCKS_TO_END = 4,
};

typedef struct {
    const RoundBlock *block;
    int round;         /* the last one done */
    int failed_rounds; /* in a row */
    int stored_rounds; /* the highest that an earlier execution got to */
    gboolean is_given_up, is_decided;
    double run_seconds, setup_seconds; /* as guessed, for one slot */
    Tally *tally;
} BlockState;

typedef struct {
    const Rounds *rounds;
    GHashTable *finished; /* the descriptions of the runs that need no repeating */
    GArray *states;
    const char *session;
    double guessed,
        taken;     /* seconds, for the runs so far: their ratio corrects the guess of the rest */
    char *failure; /* the first one */
    gboolean has_hope; /* a whole round has passed, or a run has failed in another way */
} Progress;

static void progress_clear(Progress *progress)
{
    g_free(progress->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Progress, progress_clear)

static gboolean is_finished(const Progress *progress, Slot slot, int round)
{
    return g_hash_table_contains(progress->finished, runner_describe(slot, round));
}

static guint count_missing(const Progress *progress, const BlockState *state, int last_round)
{
    guint missing = 0;
    if (state->is_given_up || state->is_decided)
        return 0;
    if (state->round >= state->stored_rounds)
        return MAX(last_round - state->round, 0) * state->block->slots->len;
    for (int round = state->round + 1; round <= last_round; round++)
        for (guint i = 0; i < state->block->slots->len; i++)
            missing += !is_finished(progress, g_array_index(state->block->slots, Slot, i), round);
    return missing;
}

static double corrected(const Progress *progress, double guess)
{
    return progress->guessed > 0 ? guess * progress->taken / progress->guessed : guess;
}

static double budget_left(const Progress *progress)
{
    const Rounds *rounds = progress->rounds;
    return rounds->budget > 0
               ? rounds->budget -
                     (double)(g_get_monotonic_time() - rounds->runner->start) / G_USEC_PER_SEC
               : INFINITY;
}

static const char *describe_time_left(const Progress *progress, double seconds)
{
    const Plan *plan = progress->rounds->plan;
    if (budget_left(progress) > 0)
        seconds = fmin(seconds, budget_left(progress));
    return text_intern("; %s %s left", plan->least_rounds < plan->most_rounds ? "up to" : "about",
                       number_span(ceil(seconds)).text);
}

/* Counts the runs that may come, and returns the seconds that they should take. */
static double look_ahead(const Progress *progress, guint *runs)
{
    double seconds = 0;
    *runs = 0;
    for (guint i = 0; i < progress->states->len; i++) {
        const BlockState *state = &g_array_index(progress->states, BlockState, i);
        guint missing = count_missing(progress, state, progress->rounds->plan->most_rounds);
        *runs += missing;
        seconds += missing * state->run_seconds +
                   (missing && !state->round ? state->setup_seconds * state->block->slots->len : 0);
    }
    return corrected(progress, seconds);
}

static const char *describe_figures(const Run *run)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    FIGURES_FOREACH(figure, run) {
        DisplayUnit unit = display_unit(figure->metric, fabs(figure->value),
                                        figure->value == round(figure->value));
        if (figure->metric->primary)
            g_ptr_array_add(figures,
                            (gpointer)text_intern("%s%s%s %s%s%s", figure->node,
                                                  *figure->node ? " " : "", figure->metric->name,
                                                  display_value(unit, figure->value).text,
                                                  *unit.unit ? " " : "", unit.unit));
    }
    g_autofree char *list = text_list(figures, "and", 4);
    return text_intern_string(list);
}

/* A failure without what differs from run to run: paths, and the times and ids in its details. */
static char *failure_gist(const char *failure)
{
    static GRegex *path, *number;
    text_regex(&path, "\\S*/\\S*");
    text_regex(&number, "\\d+");
    g_autofree char *valid = g_utf8_make_valid(failure, -1);
    g_autofree char *text = g_regex_replace_literal(path, valid, -1, 0, "", 0, NULL);
    return g_regex_replace_literal(number, text, -1, (int)strcspn(text, "\n"), "", 0, NULL);
}

static gboolean note_failure(Progress *progress, const char *failure, GError **error)
{
    if (text_equal(failure, RUN_FOLDER_NO_FIGURE)) {
        error_system(error, "stopping, since a run gave no figure and there is nothing to compare");
        return error_hint(error, "Give a step a \"value\" or a \"time\", or have a command print "
                                 "results in a known format.");
    }
    if (!progress->failure)
        progress->failure = g_strdup(failure);
    g_autofree char *first = failure_gist(progress->failure), *latest = failure_gist(failure);
    progress->has_hope |= !text_equal(first, latest);
    return TRUE;
}

/* ALREADY is the number of this round's runs that are done. */
static gboolean run_slot(Progress *progress, BlockState *state, Slot slot, guint already,
                         gboolean *is_ok, GError **error)
{
    Runner *runner = progress->rounds->runner;
    guint ahead;
    double seconds_left = look_ahead(progress, &ahead);
    seconds_left *= ahead ? (double)(ahead - already) / ahead : 0;
    const char *title = text_intern("[%u/%u] %s", runner->done + 1, runner->done + ahead - already,
                                    runner_describe(slot, state->round + 1));
    gboolean sets_up = harness_needs_setup(runner->harness, slot);
    terminal_progress(text_intern("%s%s%s", title, sets_up ? ", with its set-up" : "",
                                  describe_time_left(progress, seconds_left)));

    RunOutcome outcome;
    if (!runner_run(runner, slot, state->round + 1, progress->session, &outcome, error))
        return FALSE;
    g_autoptr(Results) results = outcome.results;
    *is_ok = outcome.is_ok;
    state->is_given_up = outcome.setup_failed;
    if (!outcome.is_ok)
        return note_failure(progress, run_details(results->runs->pdata[0])->failure, error);
    tally_add(state->tally, results->runs->pdata[0]);
    progress->guessed += state->run_seconds + (sets_up ? state->setup_seconds : 0);
    progress->taken += outcome.seconds;
    double after = look_ahead(progress, &ahead) * (ahead - already - 1) / MAX(ahead, 1);
    terminal_say("%s: %s%s", title, describe_figures(results->runs->pdata[0]),
                 after >= 1 && !terminal_is_watched() ? describe_time_left(progress, after) : "");
    return TRUE;
}

static gboolean run_round(Progress *progress, BlockState *state, GError **error)
{
    g_autoptr(GArray) slots =
        schedule_shuffle(state->block, progress->rounds->seed, state->round + 1);
    gboolean all_ok = TRUE;
    for (guint i = 0, already = 0; i < slots->len && !state->is_given_up; i++) {
        Slot slot = g_array_index(slots, Slot, i);
        gboolean is_ok = TRUE;
        if (!is_finished(progress, slot, state->round + 1) &&
            !run_slot(progress, state, slot, already++, &is_ok, error))
            return FALSE;
        all_ok = all_ok && is_ok;
    }
    state->round++;
    progress->has_hope |= all_ok;
    state->failed_rounds = all_ok ? 0 : state->failed_rounds + 1;
    state->is_given_up |= state->failed_rounds >= FAILED_ROUNDS_TO_GIVE_UP;
    const Plan *plan = progress->rounds->plan;
    const char *name = state->block->labels ? labels_text(state->block->labels) : "the case";
    if (state->round >= plan->most_rounds)
        return TRUE;
    if (state->is_given_up)
        terminal_warn("giving up on %s, since it keeps failing", name);
    else if (state->round >= MAX(plan->least_rounds, state->stored_rounds) &&
             (state->is_decided = tally_is_decided(state->tally)))
        terminal_say("%s is decided after %d rounds.", name, state->round);
    return TRUE;
}

static gboolean wants_round(const BlockState *state, int last_round)
{
    return !state->is_given_up && !state->is_decided && state->round < last_round;
}

static double round_seconds(const Progress *progress, const BlockState *state)
{
    Slot first = g_array_index(state->block->slots, Slot, 0);
    gboolean sets_up = harness_needs_setup(progress->rounds->runner->harness, first);
    return corrected(progress, state->block->slots->len *
                                   (state->run_seconds + (sets_up ? state->setup_seconds : 0)));
}

/*
 * Gives each undecided block an equal share of the time that is left, in one go, since coming back
 * to a block means doing its set-up again. *HAS_RUN says whether any round fitted.
 */
static gboolean share_out_budget(Progress *progress, gboolean *has_run, GError **error)
{
    int most = progress->rounds->plan->most_rounds;
    *has_run = FALSE;
    for (guint i = 0; i < progress->states->len; i++) {
        BlockState *state = &g_array_index(progress->states, BlockState, i);
        guint waiting = 0;
        for (guint k = i; k < progress->states->len; k++)
            waiting += wants_round(&g_array_index(progress->states, BlockState, k), most);
        double for_others = waiting ? budget_left(progress) * (waiting - 1) / waiting : 0;
        for (double kept = 0; wants_round(state, most) &&
                              round_seconds(progress, state) <= budget_left(progress) - kept;
             kept = for_others) {
            if (!run_round(progress, state, error))
                return FALSE;
            *has_run = TRUE;
        }
        harness_release_setups(progress->rounds->runner->harness);
    }
    return TRUE;
}

/*
 * Takes from WAITING the block to run after DONE others. Neighbours are alike, so while all fail
 * alike the last and the middle one go first: they tell whether the cases are the cause.
 */
static BlockState *take_next_block(const Progress *progress, GPtrArray *waiting, guint done)
{
    guint index = 0;
    if (!progress->has_hope && done == FAILED_BLOCKS_TO_LOOK_AHEAD)
        index = waiting->len - 1;
    else if (!progress->has_hope && done > FAILED_BLOCKS_TO_LOOK_AHEAD)
        index = (waiting->len - 1) / 2;
    return g_ptr_array_remove_index(waiting, index);
}

/* Takes each block to LAST_ROUND, or as far as an earlier execution got with it. */
static gboolean run_blocks(Progress *progress, int last_round, GError **error)
{
    const Rounds *rounds = progress->rounds;
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < progress->states->len; i++)
        g_ptr_array_add(waiting, &g_array_index(progress->states, BlockState, i));
    for (guint done = 0; waiting->len; done++) {
        if (!progress->has_hope && done == FAILED_BLOCKS_TO_END)
            return error_system(error,
                                "stopping with %u case%s untried, since the same failure ended "
                                "case after case: %.*s",
                                waiting->len, text_plural(waiting->len),
                                (int)strcspn(progress->failure, "\n"), progress->failure);
        BlockState *state = take_next_block(progress, waiting, done);
        while (wants_round(state,
                           MAX(last_round, MIN(state->stored_rounds, rounds->plan->most_rounds))))
            if (!run_round(progress, state, error))
                return FALSE;
        if (progress->states->len > 1)
            harness_release_setups(rounds->runner->harness);
    }
    return TRUE;
}

static void recall_runs(const Progress *progress, BlockState *state)
{
    ARRAY_FOREACH(const Run, run,
                  progress->rounds->earlier ? progress->rounds->earlier->runs : NULL)
        for (guint i = 0; i < state->block->slots->len; i++) {
            Slot slot = g_array_index(state->block->slots, Slot, i);
            if (slot.plan_case->labels == run->labels && slot.variant->name == run->variant->name) {
                state->stored_rounds = MAX(state->stored_rounds, run->round);
                tally_add(state->tally, run);
            }
        }
}

static void state_clear(gpointer state)
{
    tally_free(((BlockState *)state)->tally);
}

static void take_stock(Progress *progress)
{
    const Rounds *rounds = progress->rounds;
    ARRAY_FOREACH(const Run, run, rounds->earlier ? rounds->earlier->runs : NULL) {
        Slot slot = {&(PlanVariant){run->variant->name}, &(PlanCase){run->labels}};
        rounds->runner->sequence = MAX(rounds->runner->sequence, run_details(run)->sequence);
        if (!run_details(run)->failure)
            g_hash_table_add(progress->finished, (gpointer)runner_describe(slot, run->round));
    }
    g_autoptr(GPtrArray) whole = schedule_blocks(rounds->plan);
    ARRAY_FOREACH(const RoundBlock, block, rounds->blocks) {
        Slot first = g_array_index(block->slots, Slot, 0);
        g_autoptr(Job) job = job_new(rounds->plan, first.variant, first.plan_case, 1, NULL, NULL);
        JobCost cost = cost_of_job(job);
        BlockState state = {block, .run_seconds = fmax(cost.run_seconds, 0.01),
                            .setup_seconds = cost.setup_seconds,
                            .tally = tally_new(rounds->plan, rounds->runner->revision, whole->len,
                                               rounds->criteria)};
        recall_runs(progress, &state);
        g_array_append_val(progress->states, state);
    }
}

gboolean rounds_run(const Rounds *rounds, GError **error)
{
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) states = g_array_new(FALSE, FALSE, sizeof(BlockState));
    g_autofree char *session = g_uuid_string_random();
    g_auto(Progress) progress = {rounds, finished, states, text_intern_string(session)};
    g_array_set_clear_func(states, state_clear);
    take_stock(&progress);

    /* Under a budget, every block gets its minimum before any gets more. */
    int last_round = rounds->budget > 0 ? rounds->plan->least_rounds : rounds->plan->most_rounds;
    if (!run_blocks(&progress, last_round, error))
        return FALSE;
    if (budget_left(&progress) < 0)
        terminal_warn("the least number of rounds took longer than the budget");
    for (gboolean has_run = rounds->budget > 0; has_run;)
        if (!share_out_budget(&progress, &has_run, error))
            return FALSE;
    return TRUE;
}
