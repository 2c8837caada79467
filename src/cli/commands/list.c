/* pgverdict list: list the stored experiments and their revisions. */
#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "model/names.h"

static const Option options[] = {
    {"where", 0, "KEY=VALUE", "only revisions with a run that has this label", TRUE},
    {"commit", 0, "PREFIX", "only revisions with a run at this commit"},
    {"machine", 0, "NAME", "only revisions with a run on this machine"},
    {"since", 0, "DATE", "only revisions of this date or later"},
    {"until", 0, "DATE", "only revisions of this date or earlier"},
    {NULL},
};

static gboolean read_conditions(const Args *args, GPtrArray *conditions, GError **error)
{
    ARRAY_FOREACH(const char, text, args_all(args, "where")) {
        const char *key, *value;
        if (!args_split_pair("where", text, &key, &value, error))
            return FALSE;
        if (name_is_reserved(key)) {
            error_input(error, "--where takes a label, and \"%s\" is not one", key);
            return error_hint(error, "Use --commit, --machine, --since or --until, or else "
                                     "\"pgverdict sql\".");
        }
        g_ptr_array_add(conditions, (gpointer)labels_with(NULL, key, value));
    }
    return TRUE;
}

static ExitStatus run(const Args *args, GError **error)
{
    Format format;
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    ListFilter filter = {array_at(args_operands(args), 0), .commit = args_get(args, "commit"),
                         .machine = args_get(args, "machine"), .labels = conditions};
    if (!output_format(args, &format, error) || !args_expect_operands(args, 0, 1, NULL, error) ||
        !args_date(args, "since", &filter.since, error) ||
        !args_date(args, "until", &filter.until, error) ||
        !read_conditions(args, conditions, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    Table *table = store ? store_list(store, &filter, error) : NULL;
    if (!table)
        return EXIT_BAD_INPUT;
    for (guint i = 0; i < table->columns->len; i++) {
        Column *column = &g_array_index(table->columns, Column, i);
        column->is_key = text_find_word(column->title, WORDS("experiment", "revision")) >= 0;
    }
    gboolean is_empty = table_row_count(table) == 0;
    if (output_table(table, "revisions", format, error) && is_empty && format_is_for_people(format))
        terminal_say("No stored revision matches.");
    return EXIT_DONE;
}

const Command list_command = {
    "list",
    "list the stored experiments and their revisions",
    "[NAME] [OPTION...]",
    "Lists each revision with its variants and its number of runs. NAME may have the wildcards * "
    "and ?.\n"
    "One run must meet --where, --commit and --machine together; the counts are still those of the "
    "whole revision. Values for one KEY are alternatives. Dates are in UTC, and a day includes all "
    "its moments.",
    "list\nlist 'row-*' --format csv\nlist --where clients=40 --machine big --since 2025-07-01",
    (const OptionGroup[]){
        {"Options", options}, {"Options", database_options}, {"Options", format_options}, {NULL}},
    run,
};
