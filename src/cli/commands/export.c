/* pgverdict export: write an experiment's raw figures, for import to read back. */
#include "reports/export/export.h"
#include "base/draft.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "model/interchange.h"
#include "model/run_cursor.h"
#include "plan/recompile.h"
#include "reports/export/bundle.h"
#include "reports/export/script.h"
#include "reports/publish/overwrite.h"
#include "reports/sections/listing.h"

enum { AS_CSV, AS_JSON, AS_BUNDLE, AS_SCRIPT };

static const Option options[] = {
    {"all-revisions", 0, NULL, "every revision, and not just the newest"},
    {"all", 0, NULL, "the whole database: every revision of every experiment"},
    {"format", 0, "FORMAT", "csv, json, bundle or sh; by default as FILE ends, or else csv"},
    {"output", 'o', "FILE", "write to this file, and not to standard output"},
    {NULL},
};

static int format_of(const char *path)
{
    if (path && (g_str_has_suffix(path, ".tar.gz") || g_str_has_suffix(path, ".tgz")))
        return AS_BUNDLE;
    if (path && g_str_has_suffix(path, ".sh"))
        return AS_SCRIPT;
    return path && g_str_has_suffix(path, ".json") ? AS_JSON : AS_CSV;
}

static gboolean write_csv(FILE *out, const Results *results, GError **error)
{
    g_autoptr(Listing) listing =
        listing_new(results, (ListingStyle){.all_metrics = TRUE, .for_import = TRUE});
    export_flush_csv(out, listing->table, TRUE);
    RUNS_FOREACH(run, results, RUNS_WHOLE) {
        listing_add_run(listing, run);
        export_flush_csv(out, listing->table, FALSE);
    }
    return run_cursors_check(results, error);
}

static gboolean write_figures(FILE *out, const Results *results, int format, GError **error)
{
    if (format == AS_BUNDLE)
        return bundle_write(out, results, error);
    if (format == AS_JSON)
        return interchange_print(out, results, NULL, NULL, error);
    return write_csv(out, results, error);
}

/*
 * Nobody can write to the database while a cursor reads from it, so the cursor must not wait for a
 * pager, or for an import into the same database. Frees RESULTS, to end the reading.
 */
static gboolean print_through_scratch(Results *results, int format, GError **error)
{
    g_autoptr(FILE) scratch = scratch_open(error);
    gboolean is_written =
        scratch && write_figures(scratch, results, format, error) && scratch_check(scratch, error);
    results_free(results);
    if (!is_written)
        return FALSE;
    rewind(scratch);
    char block[64 * 1024];
    for (size_t length; !ferror(stdout) && (length = fread(block, 1, sizeof block, scratch)) > 0;)
        fwrite(block, 1, length, stdout);
    if (ferror(scratch))
        return error_errno(error, ERROR_SYSTEM, "read a scratch file in", g_get_tmp_dir());
    return TRUE;
}

/* CSV and JSON spell out control characters themselves, so they are safe on a terminal. */
static void export_figures(Args *args, LoadFlags flags, int format, GError **error)
{
    const char *path = args_get(args, "output");
    gboolean is_all = args_has(args, "all");
    if (!is_all)
        database_address(args);
    g_autoptr(GPtrArray) addresses = is_all ? database_experiments(args, error)
                                            : text_array(WORDS(args_get(args, "experiment")));
    g_autoptr(Results) results = results_new();
    /* Each experiment has metrics of its own, and one's "score" may be better the other way. */
    results->is_in_transit = is_all;
    if (!addresses || !database_load_for_export(args, addresses, flags, results, error))
        return;
    if (path) {
        g_autoptr(Draft) draft = draft_open(path, error);
        if (draft && write_figures(draft->file, results, format, error))
            draft_finish(draft, error);
    } else if (results->supply ? print_through_scratch(g_steal_pointer(&results), format, error)
                               : write_figures(stdout, results, format, error)) {
        terminal_flush(error);
    }
}

static void export_script(const char *path, const Results *results, GError **error)
{
    g_autoptr(RecompiledPlan) stored = recompiled_plan_new(results->revisions->pdata[0], error);
    g_autoptr(GBytes) bytes = stored ? script_new(stored->plan, results, error) : NULL;
    if (bytes && path)
        file_write(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error);
    else if (bytes)
        terminal_print_bytes(bytes, error);
}

static ExitStatus run(Args *args, GError **error)
{
    const char *path = args_get(args, "output");
    int format = args_choice(args, "format", WORDS("csv", "json", "bundle", "sh"), format_of(path));
    if (path && store_is_database(path))
        error_input(args_error(args), "-o names a database, which the export would replace");
    else if (path)
        overwrite_check(path, OUTPUT_EXPORT, args_error(args));
    if (!path && format == AS_BUNDLE)
        error_input(args_error(args), "a bundle needs a file, named with -o");
    if (format == AS_SCRIPT && args_has(args, "all-revisions"))
        error_input(args_error(args),
                    "a script repeats one revision, and takes no --all-revisions");
    if (args_has(args, "all") && (format == AS_SCRIPT || args_has(args, "experiment")))
        error_input(args_error(args), "--all takes no -e, and writes no script");
    gboolean has_all_revisions = args_has(args, "all-revisions") || args_has(args, "all");
    LoadFlags flags = (format != AS_CSV ? LOAD_SERIES : 0) |
                      (format == AS_BUNDLE ? LOAD_CONTENTS : 0) |
                      (has_all_revisions ? LOAD_ALL_REVISIONS : 0);
    if (format != AS_SCRIPT) {
        export_figures(args, flags, format, error);
        /* A long series fits in no cell that a spreadsheet, or Python's reader of CSV, accepts. */
        if (format == AS_CSV && !*error)
            terminal_say("CSV leaves out any series, settings, scripts and details of machines. "
                         "--format json keeps them.");
        return EXIT_DONE;
    }
    g_autoptr(Results) results = database_load(args, flags, error);
    if (results)
        export_script(path, results, error);
    return EXIT_DONE;
}

const Command export_command = {
    .name = "export",
    .summary = "write an experiment's raw figures, for import to read back",
    .usage = "-e NAME[@REV] [OPTION...]\n--all [OPTION...]",
    .description =
        "CSV has a row for each figure. JSON also keeps series, settings and machine details. A "
        "bundle adds the experiment file and the logs. A shell script has no figures: it repeats "
        "the experiment with only PostgreSQL's programs. Only those two are cleared of private "
        "text.",
    .examples = "export -e row-filters -o row-filters.csv\nexport -e nightly --all-revisions "
                "--format json\n"
                "export --all -o everything.json",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"), {"Options", options}, {NULL}},
    .run = run,
};
