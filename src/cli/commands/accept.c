/* pgverdict accept: accept a step in a history, with a note. */
#include "analysis/history/history.h"
#include "analysis/history/releases.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"

static const Option options[] = {
    {"note", 0, "TEXT", "why the step is fine; the history shows it"},
    {"undo", 0, NULL, "take the acceptance back"},
    {NULL},
};

/*
 * Adds to CHANGED the note of each series that changes at REVISION, and returns their names. A
 * drift has its note where it ends by now, so that it raises the alarm again if it goes on.
 */
static GPtrArray *set_notes(const History *history, const Revision *revision, const char *note,
                            Results *changed)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Trend, trend, history->trends) {
        const char *key = trend_acceptance_key(trend);
        const Revision *holder = history_end_of_change(history, trend, revision);
        if (!note && !text_is_empty(labels_get(revision->facts, key)))
            holder = revision;
        if (!holder || (!note && text_is_empty(labels_get(holder->facts, key))))
            continue;
        if (!g_hash_table_contains(copies, holder))
            g_hash_table_insert(copies, (gpointer)holder, results_copy_revision(changed, holder));
        Revision *copy = g_hash_table_lookup(copies, holder);
        copy->facts = labels_with(copy->facts, key, note ? note : "");
        g_ptr_array_add(names, history_trend_name(history, trend));
    }
    return names;
}

static ExitStatus run(Args *args, GError **error)
{
    Address address = database_address(args);
    const char *note = args_get(args, "note");
    if (args_has(args, "undo") && note)
        error_input(args_error(args), "--undo takes no --note");
    if (!args_has(args, "undo") && (!note || !*text_skip_spaces(note)))
        error_input(args_error(args), "accept needs a --note, for the history to show");
    StudyOptions selection = comparing_parse_options(args);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Results) stored = database_load_history(args, address.experiment, error);
    if (!stored)
        return EXIT_BAD_INPUT;
    const Revision *revision = database_find_revision(stored, address.revision, error);
    if (!revision)
        return EXIT_BAD_INPUT;
    HistoryWindow window = {.is_of_releases = releases_recognise(stored).is_of_releases};
    g_autoptr(History) history = history_new(stored, window, &selection, error);
    if (!history)
        return EXIT_BAD_INPUT;
    history_find_steps(history);

    g_autoptr(Results) results = results_new();
    g_autoptr(GPtrArray) names = set_notes(history, revision, note, results);
    if (names->len == 0) {
        error_input(error, note ? "no series has a step at %s" : "nothing is accepted at %s",
                    revision_title(revision));
        error_hint(error,
                   "Name the first revision at the new level, as \"pgverdict history\" shows it.");
        return EXIT_BAD_INPUT;
    }
    g_autofree char *list = text_list(names, "and", 4);
    if (database_update(args, results, error))
        output_line(error, "%s the step at %s in %s.", note ? "Accepted" : "Reopened",
                    revision_title(revision), list);
    return EXIT_DONE;
}

const Command accept_command = {
    .name = "accept",
    .summary = "accept a step in a history, with a note",
    .usage = "-e NAME[@REV] --note TEXT [OPTION...]\n-e NAME[@REV] --undo [OPTION...]",
    .description =
        "Says that the change at a revision is known and is the new level, in every series that "
        "changes there. \"pgverdict history\" then shows the note, and raises no alarm about it.",
    .examples = "accept -e nightly@2025-07-09 --note 'checksums are now on by default'\n"
                "accept -e nightly --where clients=40 --note 'a known cost of the fix'",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"),
                                    {"Options", options},
                                    {"Choosing series", selection_options},
                                    {"Choosing series", criteria_options},
                                    {NULL}},
    .run = run,
};
