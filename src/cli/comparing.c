#include "cli/comparing.h"

#include "analysis/analyse.h"
#include "analysis/check/failed_sides.h"
#include "analysis/check/gaps.h"
#include "analysis/group/condition.h"
#include "analysis/group/warmup.h"
#include "analysis/history/across.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/reading.h"
#include "cli/terminal.h"
#include "model/facts.h"
#include "reports/export/verdicts.h"
#include "reports/sections/verdicts.h"

#include <string.h>

const Option comparing_options[] = {
    {"baseline", 0, "VARIANT",
     "what the others are compared with; by default the one called head, master, base or the like, "
     "or else the first"},
    {"by", 0, "LABEL[,LABEL]", "compare along these labels instead of variants", TRUE},
    {"better", 0, "[METRIC=]WAY", "higher, lower or neither, for a metric that does not say", TRUE},
    {"drift", 0, "PERCENT",
     "how much the machine's speed may differ between sides that ran apart (default 25)"},
    {"skip-warmup", 0, "SECONDS", "work out tps and latency without the start of each run"},
    {NULL},
};

const Option selection_options[] = {
    {"metric", 0, "NAME", "only this metric, primary or not", TRUE},
    {"all-metrics", 0, NULL, "the secondary metrics too"},
    {"where", 0, "KEY=VALUE",
     "only cases with this label, node, variant, machine or verdict; or a range, as in rows>=1000",
     TRUE},
    {"ignore", 0, "LABEL",
     "pool runs that differ only in this label, or in machine; or compare in spite of another "
     "result",
     TRUE},
    {NULL},
};

const Option criteria_options[] = {
    {"margin", 0, "PERCENT", "the largest loss that does not matter (default 2)"},
    {"confidence", 0, "PERCENT", "of the intervals (default 95)"},
    {NULL},
};

const Option noise_options[] = {
    {"noise", 0, "own|shared",
     "whether a case's noise is judged from its own runs, or also from other cases and earlier "
     "revisions; by default as stored with the revision, or else shared"},
    {NULL},
};

const Option view_options[] = {
    {"only-changes", 0, NULL, "only the rows that show a change"},
    {"sort", 0, "ORDER", "of the rows: worst, best, change, verdict, p or a label"},
    {"top", 0, "N", "only the first N rows, which unless --sort says otherwise are the worst"},
    {"pivot", 0, "ROWS/COLUMNS", "a grid of the changes by these labels, as in type,rows/clients"},
    {NULL},
};

const Option fail_on_options[] = {
    {"fail-on", 0, "VERDICT[,...]",
     "exit with status 1 on any of these, such as regression,suspect,inconclusive; or with 2 if a "
     "case is invalid or could not be judged",
     TRUE},
    {NULL},
};

Criteria comparing_criteria(Args *args)
{
    Criteria criteria = DEFAULT_CRITERIA;
    criteria.margin = args_number(args, "margin", 0, 99, criteria.margin);
    criteria.confidence = args_number(args, "confidence", 50, 99.9999, criteria.confidence);
    return criteria;
}

const char *comparing_noise(Args *args)
{
    const char *noise = args_get(args, "noise");
    if (noise && !g_strv_contains(WORDS(NOISE_OWN, NOISE_SHARED), noise))
        error_input(args_error(args), "--noise must be own or shared, not \"%s\"", noise);
    return noise;
}

/* A bit for each verdict in the LIST that was given to OPTION. */
static guint parse_verdicts(Args *args, const char *option, const GPtrArray *list)
{
    guint verdicts = 0;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        g_ptr_array_add(names, (gpointer)text_intern_string(verdict_name(verdict)));
    ARRAY_FOREACH(const char, name, list) {
        guint verdict;
        if (g_ptr_array_find(names, name, &verdict)) {
            verdicts |= 1U << verdict;
            continue;
        }
        GError **error = args_error(args);
        error_input(error, "--%s names \"%s\", which is no verdict", option, name);
        error_suggest(error, name, names);
    }
    return verdicts;
}

Gate comparing_gate(Args *args)
{
    Gate gate = {.verdicts = parse_verdicts(args, "fail-on", args_list(args, "fail-on")),
                 .fails_on_steps = args_has(args, "fail-on-steps"),
                 .is_for_shard = args_has(args, "shard")};
    if (args_has(args, "fail-on") && !gate.verdicts)
        error_input(args_error(args), "--fail-on names no verdict");
    return gate;
}

static View parse_view(Args *args)
{
    View view = {.sort = args_get(args, "sort"),
                 .top = (guint)args_int(args, "top", 1, G_MAXINT, 0),
                 .only_changes = args_has(args, "only-changes"),
                 .pivot = args_get(args, "pivot")};
    if (view.pivot && !text_says(view.pivot, "^[^/]+(/[^/]*)?$"))
        error_input(args_error(args), "--pivot must be ROWS/COLUMNS, not \"%s\"", view.pivot);
    if (view.pivot && text_says(view.pivot, "(?:^|[,/])([^,/]+)[,/](?:.*[,/])?\\1(?:$|[,/])"))
        error_input(args_error(args), "--pivot names a label twice in \"%s\"", view.pivot);
    return view;
}

/* Moves --where verdict=... to the view, unless the cases have a label of that name. */
static void pick_verdicts(Args *args, const Results *results, StudyOptions *options)
{
    ARRAY_FOREACH(const Run, run, options->where->len ? results->runs : NULL)
        if (labels_get(run->labels, "verdict"))
            return;
    GPtrArray *others = args_all(args, "where, less verdicts");
    g_ptr_array_set_size(others, 0);
    ARRAY_FOREACH(char, text, options->where) {
        const char *names = text_after(text, "verdict=");
        g_autoptr(GPtrArray) list = names ? text_split(names, ",") : NULL;
        options->view.verdicts |= parse_verdicts(args, "where", list);
        if (!names)
            g_ptr_array_add(others, text);
    }
    options->where = others;
}

/* A statement's name may have a comma in it, so only a list of plain words is split. */
static GPtrArray *named_metrics(Args *args)
{
    ARRAY_FOREACH(const char, name, args_all(args, "metric"))
        if (strchr(name, ':'))
            return args_all(args, "metric");
    return args_list(args, "metric");
}

StudyOptions comparing_parse_options(Args *args)
{
    ARRAY_FOREACH(const char, text, args_all(args, "where"))
        if (!condition_parse(text).key)
            args_pair(args, "where", text); /* which complains of the missing "=" */
    StudyOptions options = {.baseline = args_get(args, "baseline"),
                            .by = args_list(args, "by"),
                            .ignore = args_list(args, "ignore"),
                            .where = args_all(args, "where"),
                            .metrics = named_metrics(args),
                            .all_metrics = args_has(args, "all-metrics"),
                            .noise = comparing_noise(args),
                            .view = parse_view(args),
                            .criteria = comparing_criteria(args)};
    options.criteria.drift = args_number(args, "drift", 0, 1e6, options.criteria.drift);
    comparing_gate(args); /* only to check --fail-on */
    return options;
}

static double warmup_seconds(Args *args)
{
    return args_number(args, "skip-warmup", 0, 1e6, 0);
}

gboolean comparing_check_warmup(Args *args, const Results *results, GError **error)
{
    double seconds = warmup_seconds(args);
    if (!args_check(args, error))
        return FALSE;
    if (seconds == 0)
        return TRUE;
    return warmup_check(results, seconds, error);
}

void comparing_check_options(Args *args)
{
    warmup_seconds(args);
    comparing_parse_options(args);
}

gboolean comparing_prepare(Args *args, Results *results, Format format, StudyOptions *options,
                           GError **error)
{
    *options = comparing_parse_options(args);
    if (!args_check(args, error) || !reading_set_directions(args, results, error) ||
        !comparing_check_warmup(args, results, error))
        return FALSE;
    options->all_metrics |= !format_is_for_people(format);
    if (warmup_seconds(args) > 0)
        warmup_skip(results, warmup_seconds(args));
    return TRUE;
}

static NoiseMemory *recall_noise(Args *args, const Revision *revision, const StudyOptions *options,
                                 GError **error)
{
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    g_autoptr(Results) earlier = results_new();
    if (!store || !store_load_earlier(store, revision, POOLED_REVISIONS, earlier, error))
        return NULL;
    return study_recall_noise(earlier, revision, options);
}

static void give_titles(Results *results, const Revision *revision)
{
    ARRAY_FOREACH(Metric, metric, revision ? results->metrics : NULL) {
        g_autofree char *key = g_strconcat(FACT_METRIC_TITLE_PREFIX, metric->name, NULL);
        const char *title = labels_get(revision->facts, key);
        metric->title = text_is_empty(title) ? NULL : title;
    }
}

static Study *make_study(Args *args, Results *results, gboolean has_history, Format format,
                         GError **error)
{
    StudyOptions options;
    results_choose_primary(results);
    if (!comparing_prepare(args, results, format, &options, error))
        return NULL;
    pick_verdicts(args, results, &options);
    if (!args_check(args, error))
        return NULL;
    /* With --against, cross_revisions() has already put the variant of --baseline first. */
    options.never_pair = args_has(args, "against");
    options.baseline = options.never_pair ? NULL : options.baseline;
    const Revision *revision = results_newest_revision(results);
    give_titles(results, revision);
    g_autoptr(NoiseMemory) memory = NULL;
    if (has_history && study_options_share_noise(&options, revision) &&
        !(options.memory = memory = recall_noise(args, revision, &options, error)))
        return NULL;
    Study *study = study_new(results, &options, error);
    if (study && args_has(args, "against"))
        across_add_notes(study, results);
    g_autofree char *missing = study ? gaps_missing_cases(study) : NULL;
    if (missing)
        study_note(study, "%s", missing);
    double seconds = warmup_seconds(args);
    if (study && seconds > 0)
        study_note(study,
                   "The first %s s of each run are left out of tps and "
                   "latency; other figures cover the whole run.",
                   number_exact(seconds).text);
    return study;
}

Study *comparing_study(Args *args, Results *results, Format format, GError **error)
{
    /*
     * Earlier revisions tell nothing of the noise if RESULTS pool them, since they would count
     * twice, or under --skip-warmup, since their noise is that of whole runs.
     */
    gboolean has_history = results->revisions->len == 1 && !args_has(args, "skip-warmup");
    return make_study(args, results, has_history, format, error);
}

Study *comparing_study_alone(Args *args, Results *results, Format format, GError **error)
{
    return make_study(args, results, FALSE, format, error);
}

gboolean comparing_print_records(const Study *study, Format format, GError **error)
{
    terminal_progress(NULL);
    if (format == FORMAT_JSON) {
        verdicts_print_json(stdout, study);
        return terminal_flush(error);
    }
    ARRAY_FOREACH(const char, note, study->notes)
        terminal_warn("%s", note);
    verdicts_print_csv(stdout, study, NULL);
    return terminal_flush(error);
}

gboolean comparing_print(const Results *results, const Study *study, Document *document,
                         Format format, GError **error)
{
    if (!format_is_for_people(format))
        return comparing_print_records(study, format, error);
    terminal_progress(NULL);
    g_autoptr(Document) own = document ? NULL : document_new(NULL);
    verdicts_add_all(own ? own : document, study,
                     (VerdictStyle){.is_roomy = format == FORMAT_TEXT});
    return output_findings(own ? own : document, results, format, error);
}

gboolean comparing_print_failed_sides(Args *args, const Results *results, Format format)
{
    if (format_is_for_people(format) || args_has(args, "against"))
        return FALSE;
    StudyOptions options = comparing_parse_options(args);
    g_autoptr(Study) study = study_without_comparisons(results, &options);
    g_autoptr(FailedSides) failed = study ? failed_sides_new(study) : NULL;
    return failed && failed->comparisons->len && comparing_print_records(study, format, NULL);
}

ExitStatus comparing_gate_status(GateResult result)
{
    static const ExitStatus statuses[] = {[GATE_PASSES] = EXIT_DONE,
                                          [GATE_CANNOT_JUDGE] = EXIT_BAD_INPUT,
                                          [GATE_FAILS] = EXIT_VERDICT};
    g_autoptr(GError) reason = result.reason;
    if (result.warning)
        terminal_warn("%s", result.warning);
    if (reason)
        terminal_error(reason);
    return statuses[result.outcome];
}

ExitStatus comparing_status(Args *args, const Study *study)
{
    return comparing_gate_status(gate_judge_study(comparing_gate(args), study));
}
