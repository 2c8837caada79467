/* pgverdict list: list the stored experiments and their revisions. */
#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "model/names.h"

#include <string.h>

static const Option options[] = {
    {"where", 0, "KEY=VALUE", "only revisions with a run that has this label", TRUE},
    {"setting", 0, "NAME[=VALUE]",
     "only revisions with a server that had this value, or on which someone set NAME", TRUE},
    {"commit", 0, "PREFIX", "only revisions with a run at this commit"},
    {"machine", 0, "NAME", "only revisions with a run on this machine"},
    {"since", 0, "DATE", "only revisions of this date or later"},
    {"until", 0, "DATE", "only revisions of this date or earlier"},
    {"revisions", 0, NULL,
     "a line for each revision; the default with NAME, a filter, CSV or JSON"},
    {"experiments", 0, NULL, "a line for each experiment; otherwise the default"},
    {NULL},
};

static GPtrArray *read_conditions(Args *args)
{
    GPtrArray *conditions = g_ptr_array_new();
    ARRAY_FOREACH(const char, text, args_all(args, "where")) {
        Label label = args_pair(args, "where", text);
        if (name_is_reserved(label.key)) {
            GError **error = args_error(args);
            error_input(error, "--where takes a label, and \"%s\" is not one", label.key);
            error_hint(error,
                       "Use --commit, --machine, --since or --until, or else \"pgverdict sql\".");
        }
        g_ptr_array_add(conditions, (gpointer)labels_with(NULL, label.key, label.value));
    }
    return conditions;
}

static GPtrArray *read_settings(Args *args)
{
    GPtrArray *settings = g_ptr_array_new();
    ARRAY_FOREACH(const char, text, args_all(args, "setting")) {
        Label label = strchr(text, '=') || !*text ? args_pair(args, "setting", text)
                                                  : (Label){.key = text, .value = ""};
        g_ptr_array_add(settings, (gpointer)labels_with(NULL, label.key, label.value));
    }
    return settings;
}

static gboolean lists_experiments(Args *args, Format format)
{
    if (args_has(args, "experiments") && args_has(args, "revisions"))
        error_input(args_error(args), "--experiments and --revisions contradict each other");
    gboolean is_plain = format_is_for_people(format) && args_operands(args)->len == 0;
    for (const Option *option = options; option->name; option++)
        is_plain &= !args_has(args, option->name);
    return is_plain || args_has(args, "experiments");
}

static ExitStatus run(Args *args, GError **error)
{
    Format format = output_format(args);
    g_autoptr(GPtrArray) conditions = read_conditions(args);
    g_autoptr(GPtrArray) settings = read_settings(args);
    gboolean is_brief = lists_experiments(args, format);
    ListFilter filter = {.name = array_at(args_operands(args), 0),
                         .since = args_date(args, "since"),
                         .until = args_date(args, "until"),
                         .commit = args_get(args, "commit"),
                         .machine = args_get(args, "machine"),
                         .labels = conditions,
                         .settings = settings};
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    Table *table =
        store ? (is_brief ? store_list_experiments : store_list)(store, &filter, error) : NULL;
    if (!table)
        return EXIT_BAD_INPUT;
    for (guint i = 0; i < table->columns->len; i++) {
        Column *column = &g_array_index(table->columns, Column, i);
        column->is_key = text_find_word(column->title, WORDS("experiment", "revision")) >= 0;
    }
    gboolean is_empty = table_row_count(table) == 0;
    if (output_table(table, is_brief ? "experiments" : "revisions", format, error) && is_empty &&
        format_is_for_people(format))
        terminal_say("No stored revision matches.");
    return EXIT_DONE;
}

const Command list_command = {
    .name = "list",
    .summary = "list the stored experiments and their revisions",
    .usage = "[NAME] [OPTION...]",
    .description =
        "Lists each experiment, or with NAME or a filter each revision, with its variants "
        "and its number of runs. NAME may have "
        "the wildcards * and ?.\n"
        "One run must meet --where, --setting, --commit and --machine together; the counts are "
        "still those of the whole revision. Values for one KEY are alternatives. Dates "
        "are in UTC, and a day includes all its moments.",
    .examples = "list\nlist 'row-*' --format csv\nlist --where clients=40 --machine big --since "
                "2025-07-01\n"
                "list --setting shared_buffers=16GB",
    .most_operands = 1,
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", database_options},
                                    {"Options", format_options},
                                    {NULL}},
    .run = run,
};
