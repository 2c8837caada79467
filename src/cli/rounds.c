#include "cli/rounds.h"

#include "base/number.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "experiment/describe.h"
#include "reports/figures.h"

#include <math.h>

enum { FAILED_ROUNDS_TO_GIVE_UP = 2 };

typedef struct {
    const RoundBlock *block;
    int round;         /* the last one done */
    int failed_rounds; /* in a row */
    gboolean is_given_up;
    double run_seconds, setup_seconds; /* as guessed, for one slot */
} BlockState;

typedef struct {
    const Rounds *rounds;
    GHashTable *finished; /* the descriptions of the runs that need no repeating */
    GArray *states;
    const char *session;
    double guessed,
        taken; /* seconds, for the runs so far: their ratio corrects the guess of the rest */
} Progress;

static gboolean is_finished(const Progress *progress, Slot slot, int round)
{
    return g_hash_table_contains(progress->finished, runner_describe(slot, round));
}

static guint count_missing(const Progress *progress, const BlockState *state, int last_round)
{
    guint missing = 0;
    if (state->is_given_up || g_hash_table_size(progress->finished) == 0)
        return state->is_given_up ? 0
                                  : MAX(last_round - state->round, 0) * state->block->slots->len;
    for (int round = state->round + 1; round <= last_round; round++)
        for (guint i = 0; i < state->block->slots->len; i++)
            missing += !is_finished(progress, g_array_index(state->block->slots, Slot, i), round);
    return missing;
}

/* Counts the runs to come, and returns the seconds that they should take. */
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
    return progress->guessed > 0 ? seconds * progress->taken / progress->guessed : seconds;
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
    return g_intern_string(list);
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
    terminal_progress(text_intern("%s%s; about %s left", title, sets_up ? ", with its set-up" : "",
                                  number_span(ceil(seconds_left)).text));

    RunOutcome outcome;
    if (!runner_run(runner, slot, state->round + 1, progress->session, &outcome, error))
        return FALSE;
    g_autoptr(Results) results = outcome.results;
    *is_ok = outcome.is_ok;
    state->is_given_up = outcome.setup_failed;
    if (!outcome.is_ok)
        return TRUE;
    progress->guessed += state->run_seconds + (sets_up ? state->setup_seconds : 0);
    progress->taken += outcome.seconds;
    double after = look_ahead(progress, &ahead) * (ahead - already - 1) / MAX(ahead, 1);
    terminal_say("%s: %s%s", title, describe_figures(results->runs->pdata[0]),
                 after >= 1 && !terminal_is_watched()
                     ? text_intern("; about %s left", number_span(ceil(after)).text)
                     : "");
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
    state->failed_rounds = all_ok ? 0 : state->failed_rounds + 1;
    state->is_given_up |= state->failed_rounds >= FAILED_ROUNDS_TO_GIVE_UP;
    if (state->is_given_up && state->round < progress->rounds->plan->most_rounds)
        terminal_warn("giving up on %s, since it keeps failing",
                      state->block->labels ? labels_text(state->block->labels) : "the case");
    return TRUE;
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
    ARRAY_FOREACH(const RoundBlock, block, rounds->blocks) {
        Slot first = g_array_index(block->slots, Slot, 0);
        g_autoptr(Job) job = job_new(rounds->plan, first.variant, first.plan_case, 1, NULL, NULL);
        JobCost cost = describe_cost(job);
        BlockState state = {block, .run_seconds = fmax(cost.run_seconds, 0.01),
                            .setup_seconds = cost.setup_seconds};
        g_array_append_val(progress->states, state);
    }
}

gboolean rounds_run(const Rounds *rounds, GError **error)
{
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) states = g_array_new(FALSE, FALSE, sizeof(BlockState));
    g_autofree char *session = g_uuid_string_random();
    Progress progress = {rounds, finished, states, g_intern_string(session)};
    take_stock(&progress);
    for (guint i = 0; i < states->len; i++) {
        BlockState *state = &g_array_index(states, BlockState, i);
        while (!state->is_given_up && state->round < rounds->plan->most_rounds)
            if (!run_round(&progress, state, error))
                return FALSE;
        harness_release_setups(rounds->runner->harness);
    }
    return TRUE;
}
