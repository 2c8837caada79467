/* pgverdict exclude: set runs aside, with a reason. */
#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "schedule/folders.h"

static const Option options[] = {
    {"reason", 0, "TEXT", "why the runs do not count; the report shows it"},
    {"undo", 0, NULL, "let the runs count again"},
    {NULL},
};

/* For the runs that are excluded now, and those that were in BEFORE. */
static gboolean update_run_folders(Args *args, Store *store, const Results *before, GError **error)
{
    const Revision *revision = before->revisions->pdata[0];
    g_autoptr(Results) after = results_new();
    if (!store_load(store, revision->experiment, revision->name, 0, after, error))
        return FALSE;
    g_autoptr(GHashTable) were_excluded = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH(const Run, run, before->runs)
        if (run_exclusion(run))
            g_hash_table_add(were_excluded, (gpointer)run_details(run)->uuid);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    ARRAY_FOREACH(Run, run, after->runs)
        if (run_exclusion(run) || g_hash_table_contains(were_excluded, run_details(run)->uuid))
            g_ptr_array_add(runs, run);
    return folders_exclude(database_path(args), revision, runs, error);
}

static ExitStatus run(Args *args, GError **error)
{
    const char *reason = args_get(args, "reason");
    if (args_has(args, "undo") && reason)
        error_input(args_error(args), "--undo takes no --reason");
    if (!args_has(args, "undo") && (!reason || !*text_skip_spaces(reason)))
        error_input(args_error(args), "exclude needs a --reason, for the report to show");
    g_autoptr(Results) stored = database_load(args, 0, error);
    g_autoptr(Store) store = stored ? database_open(args, STORE_UPDATE, error) : NULL;
    if (!store)
        return EXIT_BAD_INPUT;
    const Revision *revision = stored->revisions->pdata[0];
    const GPtrArray *ids = args_operands(args);
    if (!store_exclude(store, revision->experiment, revision->name, ids, reason, error))
        return EXIT_BAD_INPUT;
    g_autoptr(GError) failure = NULL;
    if (!update_run_folders(args, store, stored, &failure))
        terminal_warn("only the database has the change, and not the run folders: %s",
                      failure->message);
    output_line(error, "%s %u run%s of %s.", args_has(args, "undo") ? "Restored" : "Excluded",
                ids->len, text_plural(ids->len), revision_title(revision));
    return EXIT_DONE;
}

const Command exclude_command = {
    .name = "exclude",
    .summary = "set runs aside, with a reason",
    .usage = "-e NAME[@REV] RUN_ID... --reason TEXT\n-e NAME[@REV] RUN_ID... --undo",
    .description =
        "Leaves runs out of every comparison. They stay in the database, and the report lists them "
        "with the reason. A RUN_ID is the start of a run's id, as \"pgverdict show\" prints it.",
    .examples = "exclude -e row-filters 3fa85f64 --reason 'a backup was running'\n"
                "exclude -e row-filters 3fa85f64 --undo",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .operands = "the ids of runs",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"), {"Options", options}, {NULL}},
    .run = run,
};
