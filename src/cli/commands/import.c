/* pgverdict import: store results in the database. */
#include "base/date.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "cli/terminal.h"
#include "ingest/executions.h"
#include "ingest/naming.h"
#include "model/batches.h"
#include "model/facts.h"
#include "model/names.h"
#include "reports/sections/source_tally.h"

static const Option options[] = {
    {"variant", 0, "NAME", "the side that the runs belong to"},
    {"commit", 0, "ID", "the variant's commit; another one starts a new revision"},
    {"date", 0, "DATE", "when they were run, as YYYY-MM-DD; another one starts a new revision"},
    {"machine", 0, "NAME", "where they were run"},
    {"metric", 0, "NAME", "the metric of figures that name none"},
    {"better", 0, "[METRIC=]WAY", "higher, lower or neither, for a metric that does not say", TRUE},
    {"noise", 0, "own|shared", "how the revision's noise is judged from now on"},
    {"replace", 0, NULL, "a file that was rewritten replaces the runs that came from it"},
    {"append", 0, NULL, "a file that was rewritten adds to them"},
    {"dry-run", 0, NULL, "show what was understood, and store nothing"},
    {NULL},
};

enum { MOST_FAILURES_SHOWN = 10 };

/* One import, whose runs may come in several batches. */
typedef struct {
    Args *args;
    Address address;
    IngestOptions ingest;
    Results *results;
    guint failed_runs;
    SourceTallies *tallies; /* only in a dry run */
    Store *store;           /* this and `saver` are NULL until there is something to store */
    Saver *saver;
} Import;

static void import_clear(Import *import)
{
    g_clear_pointer(&import->saver, saver_free);
    g_clear_pointer(&import->store, store_close);
    g_clear_pointer(&import->tallies, source_tallies_free);
    results_free(import->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

static void parse_options(Args *args, IngestOptions *ingest)
{
    Placement *place = &ingest->place;
    place->variant = args_get(args, "variant");
    place->commit = args_get(args, "commit");
    place->machine = args_get(args, "machine");
    const char *date = args_get(args, "date");
    place->date = date ? date_parse(date) : NULL;
    if (date && !place->date)
        error_input(args_error(args),
                    "--date must be written as YYYY-MM-DD, with or without a time, not \"%s\"",
                    date);
    if (args_has(args, "replace") && args_has(args, "append"))
        error_input(args_error(args), "--replace and --append contradict each other");
    comparing_noise(args);
    args_expect_operands(args, 1, G_MAXUINT);
    reading_parse_options(args, ingest);
}

/*
 * If the database has several experiments, -e picks one; if it has only one, -e renames it.
 * A revision in the address picks the stored revision of that name, if there is one.
 */
static gboolean read_database(Address address, const char *path, Results *results, GError **error)
{
    g_autoptr(Store) store = store_open(path, STORE_MERGE, error);
    g_autoptr(GPtrArray) names = store ? store_experiments(store, error) : NULL;
    if (names && names->len > 1 && address.experiment) {
        g_ptr_array_set_size(names, 0);
        g_ptr_array_add(names, (gpointer)address.experiment);
    }
    ARRAY_FOREACH(const char, name, names) {
        gboolean is_picked = FALSE;
        if ((address.revision &&
             !store_has_revision(store, name, address.revision, &is_picked, error)) ||
            !store_load(store, name, is_picked ? address.revision : NULL,
                        LOAD_SERIES | LOAD_CONTENTS | LOAD_ALL_REVISIONS, results, error))
            return FALSE;
    }
    return names != NULL;
}

/* Adds to FROM_FOLDERS the runs that come from run folders. */
static gboolean read_operands(Args *args, Address address, const IngestOptions *ingest,
                              Results *results, GPtrArray *from_folders, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) databases = g_ptr_array_new();
    ARRAY_FOREACH(const char, path, args_operands(args))
        array_add_once(store_is_database(path) ? databases : files, path);
    if (files->len && !reading_read(results, files, ingest, error))
        return FALSE;
    ARRAY_FOREACH(Run, run, results->runs)
        if (run->origin.source && g_str_has_suffix(run->origin.source->name, MANIFEST_NAME))
            g_ptr_array_add(from_folders, run);
    /* FROM_FOLDERS points at runs, which must then stay in memory. */
    if (from_folders->len)
        results->batches = NULL;
    ARRAY_FOREACH(const char, path, databases)
        if (!read_database(address, path, results, error))
            return FALSE;
    return TRUE;
}

/* -e renames what the files name, but must not make one thing of several. */
static gboolean apply_address(Args *args, Address address, Results *results, GError **error)
{
    Address found = {0};
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        if (revision->variants->len == 0)
            continue;
        const char *name = revision->name ? revision->name : revision->date;
        if (address.experiment && found.experiment && revision->experiment &&
            revision->experiment != found.experiment) {
            error_input(error, "the files hold several experiments, such as \"%s\" and \"%s\"",
                        found.experiment, revision->experiment);
            return error_hint(error, "Leave out -e to import each under its own name.");
        }
        if (address.revision && found.revision && name && name != found.revision) {
            error_input(error, "the files hold several revisions, such as \"%s\" and \"%s\"",
                        found.revision, name);
            return error_hint(error, "Leave out @%s to import each under its own name.",
                              address.revision);
        }
        found =
            (Address){.experiment = revision->experiment ? revision->experiment : found.experiment,
                      .revision = name ? name : found.revision};
        revision->experiment = address.experiment ? address.experiment : revision->experiment;
        revision->name = address.revision ? address.revision : revision->name;
        if (args_has(args, "noise"))
            revision->facts = labels_with(revision->facts, FACT_NOISE, comparing_noise(args));
        if (!revision->experiment && !args_has(args, "dry-run")) {
            database_address(args);
            return args_check(args, error);
        }
    }
    return TRUE;
}

/*
 * Run folders keep the names that they were written with. Those of a renamed experiment must find
 * it, and those of a removed revision must not join the one that has its name now.
 */
static gboolean place_folders(const Import *import, const GPtrArray *from_folders, GError **error)
{
    Store *store = import->store;
    ARRAY_FOREACH(Revision, revision, import->results->revisions) {
        g_autoptr(GPtrArray) runs = g_ptr_array_new();
        ARRAY_FOREACH(Run, run, from_folders)
            if (run->variant->revision == revision)
                g_ptr_array_add(runs, run);
        if (runs->len == 0 || !revision->name)
            continue;
        gboolean exists = FALSE;
        if (!store_has_revision(store, revision->experiment, revision->name, &exists, error))
            return FALSE;
        if (!exists && !import->address.experiment &&
            !store_follow_rename(store, revision, runs, error))
            return FALSE;
        g_autoptr(Results) stored = results_new();
        if (exists && !store_load(store, revision->experiment, revision->name, 0, stored, error))
            return FALSE;
        if (executions_are_rivals(runs, stored)) {
            error_input(error, "%s is stored already, from another execution than these runs",
                        revision_title(revision));
            return error_hint(error, "Import them under another name, with -e NAME@REV.");
        }
    }
    return TRUE;
}

/* What each run goes through once, whichever batch it is in. */
static void admit_runs(Import *import)
{
    Results *results = import->results;
    const char *machine = import->ingest.place.machine;
    ARRAY_FOREACH(Run, run, results->runs) {
        if (machine && !run->machine)
            run->machine = results_machine(results, machine);
        const char *failure = run_details(run)->failure;
        if (failure && run->origin.source && ++import->failed_runs <= MOST_FAILURES_SHOWN)
            terminal_warn("%s:%d: a failed run, which will not count: %s", run->origin.source->name,
                          run->origin.line, failure);
    }
    if (import->tallies)
        source_tallies_add(import->tallies, results->runs);
}

/* The database is opened only now, so that bad input of the usual size does not even create it. */
static gboolean begin_saving(Import *import, GError **error)
{
    if (import->saver)
        return TRUE;
    import->store = database_open(import->args, STORE_CREATE, error);
    if (!import->store)
        return FALSE;
    RewritePolicy policy = REWRITE_REFUSE;
    if (args_has(import->args, "replace"))
        policy = REWRITE_REPLACE;
    else if (args_has(import->args, "append"))
        policy = REWRITE_APPEND;
    import->saver = saver_new(import->store, import->results, policy);
    return TRUE;
}

static gboolean take_batch(Results *results, gpointer data, GError **error)
{
    Import *import = data;
    admit_runs(import);
    if (import->tallies)
        return TRUE;

    /* The importers go on to look for revisions under the names that the files gave them. */
    g_autofree Address *names_in_files = g_new0(Address, results->revisions->len);
    ARRAY_FOREACH(const Revision, revision, results->revisions)
        names_in_files[revision_index] = (Address){revision->experiment, revision->name};
    gboolean is_saved = apply_address(import->args, import->address, results, error) &&
                        begin_saving(import, error) && saver_add_batch(import->saver, error);
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        revision->experiment = names_in_files[revision_index].experiment;
        revision->name = names_in_files[revision_index].revision;
    }
    return is_saved;
}

static void warn_of_unnamed_sides(const Results *results)
{
    ARRAY_FOREACH(const Run, run, results->runs) {
        const Source *source = run->origin.source;
        if (results->sources->len > 1 && source &&
            text_equal(run->variant->name, DEFAULT_VARIANT) &&
            name_is_baseline(name_without_run_number(naming_stem(source->name), NULL))) {
            terminal_warn("nothing names a variant, so the runs of %s and the others all belong to "
                          "\"" DEFAULT_VARIANT "\"\n"
                          "hint: Use --variant, VARIANT=PATH or --pattern '{variant}_{run}.log'.",
                          source->name);
            return;
        }
    }
}

static gboolean print_outcome(const Results *results, SaveCounts counts, Format format,
                              GError **error)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Revision, revision, results->revisions)
        if (revision->variants->len && g_hash_table_add(seen, (gpointer)revision_title(revision)))
            g_ptr_array_add(titles, (gpointer)revision_title(revision));
    g_autofree char *list = text_list(titles, "and", format_is_for_people(format) ? 3 : G_MAXINT);
    g_autofree char *known =
        g_strdup_printf("; %u %s already there", counts.known, counts.known == 1 ? "was" : "were");
    if (format_is_for_people(format))
        return output_line(error, "Added %u run%s to %s%s.", counts.added,
                           text_plural(counts.added), list, counts.known ? known : "");
    if (format == FORMAT_JSON)
        return output_json(json_pack("{s:i, s:i, s:o}", "added", counts.added, "known",
                                     counts.known, "revisions", json_from_texts(titles)),
                           error);
    Table *table = table_with_columns(WORDS("added", "known"));
    table_add_number(table, counts.added);
    table_add_number(table, counts.known);
    return output_table(table, NULL, format, error);
}

static ExitStatus run(Args *args, GError **error)
{
    Format format = output_format(args);
    g_auto(Import) import = {.args = args,
                             .ingest = {.keeps_sources = !args_has(args, "dry-run")},
                             .results = results_new(),
                             .tallies = args_has(args, "dry-run") ? source_tallies_new() : NULL};
    parse_options(args, &import.ingest);
    if (args_has(args, "experiment"))
        import.address = database_address(args);
    Batches batches = {.take = take_batch, .data = &import, .most_bytes = BATCH_BYTES};
    Results *results = import.results;
    results->is_in_transit = TRUE;
    results->batches = &batches;
    g_autoptr(GPtrArray) from_folders = g_ptr_array_new();
    if (!args_check(args, error) ||
        !read_operands(args, import.address, &import.ingest, results, from_folders, error) ||
        !apply_address(args, import.address, results, error) ||
        !reading_set_directions(args, results, error))
        return EXIT_BAD_INPUT;
    admit_runs(&import);
    if (import.failed_runs > MOST_FAILURES_SHOWN)
        terminal_warn("%u more runs failed", import.failed_runs - MOST_FAILURES_SHOWN);
    warn_of_unnamed_sides(results);
    if (import.tallies) {
        output_table(source_tallies_table(import.tallies), "sources", format, error);
        return EXIT_DONE;
    }

    SaveCounts counts = {0};
    if (begin_saving(&import, error) && place_folders(&import, from_folders, error) &&
        saver_commit(import.saver, &counts, error))
        print_outcome(results, counts, format, error);
    return EXIT_DONE;
}

const Command import_command = {
    .name = "import",
    .summary = "store results in the database",
    .usage = "-e NAME[@REV] [VARIANT=]PATH... [OPTION...]",
    .description =
        "Reads files, folders or - for standard input, and adds their runs to an experiment, all "
        "or nothing. A file imported again adds nothing, and a log that has grown adds only its "
        "new runs.\n"
        "A bundle, an export or another pgverdict database is merged run by run, and needs no -e.",
    .examples =
        "import -e row-filters --variant head head_*.log\n"
        "import -e row-filters@v47 logs/ --pattern '{pairs}/{variant}_{node}_{run}.log' --dry-run",
    .most_operands = G_MAXUINT,
    .operands = "a file or folder to read",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"),
                                    {"Options", options},
                                    {"Options", format_options},
                                    {"Reading files", reading_options},
                                    {NULL}},
    .run = run,
};
