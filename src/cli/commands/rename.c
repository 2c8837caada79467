/* pgverdict rename: give an experiment another name. */
#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "schedule/folders.h"

#include <string.h>

static ExitStatus run(Args *args, GError **error)
{
    const char *old = args_operands(args)->pdata[0], *name = args_operands(args)->pdata[1];
    if (!*text_skip_spaces(name) || strchr(name, '@') || !g_utf8_validate(name, -1, NULL))
        error_input(args_error(args), "\"%s\" cannot name an experiment: that takes text without @",
                    name);
    g_autoptr(Store) store = database_open(args, STORE_UPDATE, error);
    if (!store || !store_rename(store, old, name, error) ||
        !output_line(error, "Renamed \"%s\" to \"%s\".", old, name))
        return EXIT_BAD_INPUT;
    g_autoptr(GError) failure = NULL;
    if (!folders_rename(database_path(args), old, name, &failure))
        terminal_warn("some run folders keep the old name: %s", failure->message);
    g_autofree char *folder = folders_of_experiment(database_path(args), old);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        output_line(error,
                    "The run folders stay, in \"%s\". Change the name in the experiment file too, "
                    "or give run and watch the new one with -e. Otherwise they start \"%s\" anew.",
                    folder, old);
    return EXIT_DONE;
}

const Command rename_command = {
    .name = "rename",
    .summary = "give an experiment another name",
    .usage = "OLD NEW [OPTION...]",
    .description =
        "Renames an experiment with all its revisions, in the database and in its run folders. "
        "The folders stay where they are, and exports keep the old name.",
    .examples = "rename scratch row-filters",
    .least_operands = 2,
    .most_operands = 2,
    .operands = "the old name and the new",
    .groups = (const OptionGroup[]){{"Options", database_options}, {NULL}},
    .run = run,
};
