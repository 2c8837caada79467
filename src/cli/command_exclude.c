#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"

static const Option options[] = {
    {"reason", 0, "TEXT", "why the runs do not count; the report shows it"},
    {"undo", 0, NULL, "let the runs count again"},
    {NULL},
};

static gboolean check_reason(const Args *args, GError **error)
{
    const char *reason = args_get(args, "reason");
    if (args_has(args, "undo"))
        return !reason || error_input(error, "--undo takes no --reason");
    return (reason && *text_skip_spaces(reason)) ||
           error_input(error, "exclude needs a --reason, for the report to show");
}

static ExitStatus run(const Args *args, GError **error)
{
    if (!args_expect_operands(args, 1, G_MAXUINT, "the ids of runs", error) ||
        !check_reason(args, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Results) stored = database_load(args, 0, error);
    g_autoptr(Store) store = stored ? database_open(args, STORE_UPDATE, error) : NULL;
    if (!store)
        return EXIT_BAD_INPUT;
    const Revision *revision = stored->revisions->pdata[0];
    const GPtrArray *ids = args_operands(args);
    if (!store_exclude(store, revision->experiment, revision->name, ids, args_get(args, "reason"),
                       error))
        return EXIT_BAD_INPUT;
    output_line(error, "%s %u run%s of %s.", args_has(args, "undo") ? "Restored" : "Excluded",
                ids->len, text_plural(ids->len), revision_title(revision));
    return EXIT_DONE;
}

const Command exclude_command = {
    "exclude",
    "set runs aside, with a reason",
    "-e NAME[@REV] RUN_ID... --reason TEXT\n-e NAME[@REV] RUN_ID... --undo",
    "Leaves runs out of every comparison. They stay in the database, and the report lists them "
    "with the reason. A RUN_ID is the start of a run's id, as \"pgverdict show\" prints it.",
    "exclude -e row-filters 3fa85f64 --reason 'a backup was running'\n"
    "exclude -e row-filters 3fa85f64 --undo",
    (const OptionGroup[]){{"Options", experiment_options},
                          {"Options", database_options},
                          {"Options", options},
                          {NULL}},
    run,
};
