#include "cli/database.h"
#include "cli/output.h"

static ExitStatus run(const Args *args, GError **error)
{
    Format format;
    if (!output_format(args, &format, error) || !args_expect_operands(args, 0, 1, NULL, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    Table *table = store ? store_list(store, array_at(args_operands(args), 0), error) : NULL;
    if (table)
        output_table(table, "revisions", format, error);
    return EXIT_DONE;
}

const Command list_command = {
    "list",
    "list the stored experiments and their revisions",
    "[NAME] [OPTION...]",
    "Lists each revision with its variants and its number of runs. NAME may have the wildcards * "
    "and ?.",
    "list\nlist 'row-*' --format csv",
    (const OptionGroup[]){{"Options", database_options}, {"Options", format_options}, {NULL}},
    run,
};
