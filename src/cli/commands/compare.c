/* pgverdict compare: give verdicts on files, or on a stored experiment. */
#include "base/text.h"
#include "cli/against.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/memory.h"
#include "cli/reading.h"
#include "cli/terminal.h"

/* Says which files went to which variant, since a wrong guess at that would be easy to miss. */
static void show_grouping(const Results *results, Document *document, Format format)
{
    if (results->sources->len < 2)
        return;
    g_autoptr(GPtrArray) firsts = g_ptr_array_new(); /* of each stretch of one variant and file */
    const Run *previous = NULL;
    ARRAY_FOREACH(Run, run, results->runs) {
        if (!previous || run->variant != previous->variant ||
            run->origin.source != previous->origin.source)
            g_ptr_array_add(firsts, run);
        previous = run;
    }
    ARRAY_FOREACH(const Variant, variant, results_newest_revision(results)->variants) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        const Source *last = NULL;
        ARRAY_FOREACH(const Run, run, firsts)
            if (run->variant == variant && run->origin.source != last) {
                last = run->origin.source;
                g_ptr_array_add(names, (gpointer)last->name);
            }
        g_autofree char *list = text_list(names, "and", 6);
        if (format_is_for_people(format))
            document_add(document, BLOCK_NOTE, "%s: %s", variant->name, list);
        else
            terminal_say("%s: %s", variant->name, list);
    }
}

static Results *read_files(Args *args, GError **error)
{
    IngestOptions ingest = {.names_variants = TRUE};
    g_autoptr(Results) results = results_new();
    args_expect_operands(args, 1, G_MAXUINT);
    reading_parse_options(args, &ingest);
    if (!args_check(args, error) || !reading_read(results, args_operands(args), &ingest, error))
        return NULL;
    return g_steal_pointer(&results);
}

static Results *read_across(Args *args, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!against_load_into(args, args_get(args, "experiment"), LOAD_SERIES, results, error))
        return NULL;
    return g_steal_pointer(&results);
}

static Results *read_stored(Args *args, GError **error)
{
    if (args_operands(args)->len) {
        error_input(error, "compare takes files or -e, not both");
        error_hint(error, "To add the files to the experiment, use \"pgverdict import\".");
        return NULL;
    }
    for (const Option *option = reading_options; option->name; option++)
        if (args_has(args, option->name)) {
            error_input(error, "--%s is for reading files, and means nothing with -e",
                        option->name);
            error_hint(error, "To pick among stored results, use --where.");
            return NULL;
        }
    if (args_has(args, "against"))
        return read_across(args, error);
    gboolean pools =
        g_ptr_array_find(args_list(args, "ignore"), text_intern_string("revision"), NULL);
    return database_load(args, LOAD_SERIES | (pools ? LOAD_ALL_REVISIONS : 0), error);
}

static ExitStatus run(Args *args, GError **error)
{
    Format format = output_format(args);
    comparing_check_options(args);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    gboolean is_stored = args_has(args, "experiment");
    if (args_has(args, "against") ? !is_stored : args_has(args, "variant")) {
        error_input(error, "--against needs -e, and --variant needs --against");
        error_hint(error, "To name the variant of a file, write VARIANT=PATH.");
        return EXIT_BAD_INPUT;
    }
    memory_prefer_huge_pages();
    g_autoptr(Results) results = is_stored ? read_stored(args, error) : read_files(args, error);
    if (!results)
        return EXIT_BAD_INPUT;
    g_autoptr(Study) study = is_stored && !args_has(args, "against")
                                 ? comparing_study(args, results, format, error)
                                 : comparing_study_alone(args, results, format, error);
    if (!study) {
        comparing_print_failed_sides(args, results, format);
        return EXIT_BAD_INPUT;
    }
    g_autoptr(Document) document = document_new(NULL);
    if (!is_stored)
        show_grouping(results, document, format);
    comparing_print(results, study, document, format, error);
    return comparing_status(args, study);
}

const Command compare_command = {
    .name = "compare",
    .summary = "give verdicts on files, or on a stored experiment",
    .usage = "[VARIANT=]PATH... [OPTION...]\n-e NAME[@REV] [--against NAME[@REV]] [OPTION...]",
    .description =
        "Compares each variant with the baseline, case by case, and says whether it is a "
        "regression, an improvement, no regression, or too noisy to tell. Files are not stored.\n"
        "A PATH is a file, a folder or - for standard input. Without VARIANT= it is named after "
        "its file; head_1.log and head_2.log are both runs of head.",
    .examples = "compare head_*.log patched_*.log\n"
                "compare results/ --pattern '{clients}/{variant}_{run}.log'\n"
                "compare -e row-filters --fail-on regression,suspect\n"
                "compare -e nightly --against nightly@2025-04-01",
    .most_operands = G_MAXUINT,
    .operands = "files to read, or -e and an experiment",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"),
                                    {"Options", format_options},
                                    {"Options", view_options},
                                    {"Options", fail_on_options},
                                    COMPARING_GROUPS,
                                    {"Across revisions", against_options},
                                    {"Reading files", reading_options},
                                    {NULL}},
    .run = run,
};
