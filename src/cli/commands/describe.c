/* pgverdict describe: add your own words to an experiment's report. */
#include "base/file.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/output.h"
#include "model/facts.h"

static const Option options[] = {
    {"title", 0, "TEXT", "of the report; later revisions keep it"},
    {"description", 0, "TEXT", "what the experiment is about; later revisions keep it"},
    {"observations", 0, "TEXT", "what you make of this revision's results"},
    {"machine-details", 0, "TEXT", "for results that were imported"},
    {"setup", 0, "TEXT", "likewise"},
    {"workload", 0, "TEXT", "likewise"},
    {"source", 0, "VARIANT=TEXT", "what a variant was built from", TRUE},
    {"noise", 0, "own|shared", "how this revision's noise is judged from now on"},
    {NULL},
};

static const char *const fact_of_option[][2] = {
    {"title", FACT_TITLE},
    {"description", FACT_DESCRIPTION},
    {"observations", FACT_OBSERVATIONS},
    {"machine-details", FACT_MACHINE_NOTES},
    {"setup", FACT_SETUP_NOTES},
    {"workload", FACT_WORKLOAD_NOTES},
};

static gboolean set_fact(const Labels **facts, const char *key, const char *given, GError **error)
{
    g_autofree char *text = *given == '@' ? file_read(given + 1, NULL, error)
                                          : g_strdup(text_equal(given, "-") ? "" : given);
    if (text)
        *facts = labels_with(*facts, key, g_strstrip(text));
    return text != NULL;
}

static gboolean set_source(Args *args, Revision *revision, const char *given, GError **error)
{
    Label source = args_pair(args, "source", given);
    if (!args_check(args, error))
        return FALSE;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(Variant, variant, revision->variants) {
        if (variant->name == source.key)
            return set_fact(&variant->facts, FACT_SOURCE, source.value, error);
        g_ptr_array_add(names, (gpointer)variant->name);
    }
    error_input(error, "%s has no variant \"%s\"", revision_title(revision), source.key);
    return error_suggest(error, source.key, names);
}

static ExitStatus run(Args *args, GError **error)
{
    g_autoptr(Results) stored = database_load(args, 0, error);
    if (!stored)
        return EXIT_BAD_INPUT;
    g_autoptr(Results) results = results_new();
    Revision *revision = results_copy_revision(results, stored->revisions->pdata[0]);
    const char *noise = comparing_noise(args);
    if (noise)
        revision->facts = labels_with(revision->facts, FACT_NOISE, noise);
    gboolean has_words = noise || args_has(args, "source");
    for (size_t i = 0; i < G_N_ELEMENTS(fact_of_option); i++) {
        const char *given = args_get(args, fact_of_option[i][0]);
        has_words |= given != NULL;
        if (given && !set_fact(&revision->facts, fact_of_option[i][1], given, error))
            return EXIT_BAD_INPUT;
    }
    ARRAY_FOREACH(const char, given, args_all(args, "source"))
        if (!set_source(args, revision, given, error))
            return EXIT_BAD_INPUT;
    if (!has_words)
        error_input(error, "describe needs something to add, such as --title");
    else if (database_update(args, results, error))
        output_line(error, "Updated %s.", revision_title(revision));
    return EXIT_DONE;
}

const Command describe_command = {
    .name = "describe",
    .summary = "add your own words to an experiment's report",
    .usage = "-e NAME[@REV] OPTION...",
    .description =
        "Keeps words with the experiment, for its report. TEXT may be @FILE, to read it from a "
        "file, or -, to remove it. An empty line starts a paragraph, and \"- \" a bullet.",
    .examples = "describe -e row-filters --title 'Row filters' --observations @notes.txt\n"
                "describe -e old-logs --source 'patched=62a17a92833 + v47' --machine-details '88 "
                "cores, 503 GiB'",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"), {"Options", options}, {NULL}},
    .run = run,
};
