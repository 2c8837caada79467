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
    {"highlights", 0, "TEXT", "in place of those that are made from the verdicts"},
    {"opening", 0, "TEXT", "what the mail starts with, such as a greeting or a quotation"},
    {"closing", 0, "TEXT", "what it ends with"},
    {"observations", 0, "TEXT", "what you make of this revision's results"},
    {"machine-details", 0, "TEXT", "for results that were imported"},
    {"setup", 0, "TEXT", "likewise"},
    {"workload", 0, "TEXT", "likewise"},
    {"source", 0, "VARIANT=TEXT", "what a variant was built from", TRUE},
    {"variant-title", 0, "VARIANT=TEXT", "what sentences and tables call a variant", TRUE},
    {"metric-title", 0, "METRIC=TEXT", "likewise for a metric", TRUE},
    {"noise", 0, "own|shared", "how this revision's noise is judged from now on"},
    {NULL},
};

static const char *const fact_of_option[][2] = {
    {"title", FACT_TITLE},
    {"description", FACT_DESCRIPTION},
    {"highlights", FACT_HIGHLIGHTS},
    {"opening", FACT_OPENING},
    {"closing", FACT_CLOSING},
    {"observations", FACT_OBSERVATIONS},
    {"machine-details", FACT_MACHINE_NOTES},
    {"setup", FACT_SETUP_NOTES},
    {"workload", FACT_WORKLOAD_NOTES},
};

static gboolean set_fact(const Labels **facts, const char *key, const char *given, GError **error)
{
    g_autofree char *text = *given == '@' ? file_read(given + 1, NULL, error)
                                          : g_strdup(text_equal(given, "-") ? "" : given);
    if (!text)
        return FALSE;
    /* The indent of the first line is the author's too. */
    const char *start = g_strchomp(text);
    for (const char *at = text; g_ascii_isspace(*at); at++)
        start = *at == '\n' ? at + 1 : start;
    *facts = labels_with(*facts, key, start);
    return TRUE;
}

static Variant *find_variant(const Revision *revision, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(Variant, variant, revision->variants) {
        if (variant->name == name)
            return variant;
        g_ptr_array_add(names, (gpointer)variant->name);
    }
    error_input(error, "%s has no variant \"%s\"", revision_title(revision), name);
    error_suggest(error, name, names);
    return NULL;
}

static gboolean check_metric(const Results *stored, const char *name, GError **error)
{
    if (results_metric_named(stored, name))
        return TRUE;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Metric, metric, stored->metrics)
        g_ptr_array_add(names, (gpointer)metric->name);
    error_input(error, "%s has no metric \"%s\"", revision_title(stored->revisions->pdata[0]),
                name);
    return error_suggest(error, name, names);
}

/* OPTION is one of those that take NAME=TEXT. */
static gboolean set_named(Args *args, const char *option, const Results *stored, Revision *revision,
                          GError **error)
{
    gboolean is_of_metric = text_equal(option, "metric-title");
    ARRAY_FOREACH(const char, given, args_all(args, option)) {
        Label pair = args_pair(args, option, given);
        if (!args_check(args, error))
            return FALSE;
        Variant *variant = is_of_metric ? NULL : find_variant(revision, pair.key, error);
        if (is_of_metric ? !check_metric(stored, pair.key, error) : !variant)
            return FALSE;
        const char *key = text_intern(
            "%s%s", is_of_metric ? FACT_METRIC_TITLE_PREFIX : FACT_VARIANT_TITLE_PREFIX, pair.key);
        gboolean is_source = variant && text_equal(option, "source");
        if (!set_fact(is_source ? &variant->facts : &revision->facts, is_source ? FACT_SOURCE : key,
                      pair.value, error))
            return FALSE;
    }
    return TRUE;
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
    gboolean has_words = noise != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(fact_of_option); i++) {
        const char *given = args_get(args, fact_of_option[i][0]);
        has_words |= given != NULL;
        if (given && !set_fact(&revision->facts, fact_of_option[i][1], given, error))
            return EXIT_BAD_INPUT;
    }
    for (const char *const *option = WORDS("source", "variant-title", "metric-title"); *option;
         option++) {
        has_words |= args_has(args, *option);
        if (!set_named(args, *option, stored, revision, error))
            return EXIT_BAD_INPUT;
    }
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
        "file, or -, to remove it. It goes into the mail as it was typed.",
    .examples = "describe -e row-filters --title 'Row filters' --observations @notes.txt\n"
                "describe -e old-logs --source 'patched=62a17a92833 + v47' --machine-details '88 "
                "cores, 503 GiB'",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"), {"Options", options}, {NULL}},
    .run = run,
};
