#include "cli/comparing.h"

#include "analysis/analyse.h"
#include "analysis/compare/gaps.h"
#include "analysis/compare/warmup.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/reading.h"
#include "cli/terminal.h"
#include "reports/export/verdicts.h"
#include "reports/sections/verdicts.h"

#include <string.h>

const Option comparing_options[] = {
    {"baseline", 0, "VARIANT",
     "what the others are compared with; by default the one called head, master, base or the like, "
     "or else the first"},
    {"by", 0, "LABEL[,LABEL]", "compare along these labels instead of variants", TRUE},
    {"better", 0, "[METRIC=]WAY", "higher, lower or neither, for a metric that does not say", TRUE},
    {"skip-warmup", 0, "SECONDS", "work out tps and latency without the start of each run"},
    {NULL},
};

const Option selection_options[] = {
    {"metric", 0, "NAME", "only this metric, primary or not", TRUE},
    {"all-metrics", 0, NULL, "the secondary metrics too"},
    {"where", 0, "KEY=VALUE", "only cases with this label, node, variant or machine", TRUE},
    {"ignore", 0, "LABEL", "pool runs that differ only in this label, or in machine", TRUE},
    {NULL},
};

const Option criteria_options[] = {
    {"margin", 0, "PERCENT", "the largest loss that does not matter (default 2)"},
    {"confidence", 0, "PERCENT", "of the intervals (default 95)"},
    {NULL},
};

const Option fail_on_options[] = {
    {"fail-on", 0, "VERDICT[,...]",
     "exit with status 1 on any of these, such as regression,suspect,inconclusive; or with 2 if a "
     "case could not be judged",
     TRUE},
    {NULL},
};

gboolean comparing_criteria(const Args *args, Criteria *criteria, GError **error)
{
    *criteria = DEFAULT_CRITERIA;
    return args_number(args, "margin", 0, 99, &criteria->margin, error) &&
           args_number(args, "confidence", 50, 99.9999, &criteria->confidence, error);
}

static gboolean check_fail_on(const Args *args, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        g_ptr_array_add(names, (gpointer)text_intern_string(verdict_name(verdict)));
    ARRAY_FOREACH(const char, name, args_list(args, "fail-on"))
        if (!g_ptr_array_find(names, name, NULL)) {
            error_input(error, "--fail-on names \"%s\", which is no verdict", name);
            return error_suggest(error, name, names);
        }
    return TRUE;
}

/* A statement's name may have a comma in it, so only a list of plain words is split. */
static GPtrArray *named_metrics(const Args *args)
{
    ARRAY_FOREACH(const char, name, args_all(args, "metric"))
        if (strchr(name, ':'))
            return args_all(args, "metric");
    return args_list(args, "metric");
}

gboolean comparing_parse_options(const Args *args, StudyOptions *options, GError **error)
{
    *options = (StudyOptions){.baseline = args_get(args, "baseline"),
                              .by = args_list(args, "by"),
                              .ignore = args_list(args, "ignore"),
                              .where = args_all(args, "where"),
                              .metrics = named_metrics(args),
                              .all_metrics = args_has(args, "all-metrics")};
    const char *key, *value;
    ARRAY_FOREACH(const char, condition, options->where)
        if (!args_split_pair("where", condition, &key, &value, error))
            return FALSE;
    return comparing_criteria(args, &options->criteria, error) && check_fail_on(args, error);
}

static gboolean warmup_seconds(const Args *args, double *seconds, GError **error)
{
    *seconds = 0;
    return args_number(args, "skip-warmup", 0, 1e6, seconds, error);
}

gboolean comparing_check_warmup(const Args *args, const Results *results, GError **error)
{
    double seconds;
    return warmup_seconds(args, &seconds, error) &&
           (seconds == 0 || warmup_check(results, seconds, error));
}

gboolean comparing_check_options(const Args *args, GError **error)
{
    Format format;
    return warmup_seconds(args, &(double){0}, error) &&
           comparing_parse_options(args, &(StudyOptions){0}, error) &&
           output_format(args, &format, error);
}

gboolean comparing_prepare(const Args *args, Results *results, Format format, StudyOptions *options,
                           GError **error)
{
    double seconds;
    if (!comparing_parse_options(args, options, error) ||
        !reading_set_directions(args, results, error) ||
        !comparing_check_warmup(args, results, error) || !warmup_seconds(args, &seconds, error))
        return FALSE;
    options->all_metrics |= !format_is_for_people(format);
    if (seconds > 0)
        warmup_skip(results, seconds);
    return TRUE;
}

Study *comparing_study(const Args *args, Results *results, Format format, GError **error)
{
    StudyOptions options;
    if (!comparing_prepare(args, results, format, &options, error))
        return NULL;
    /* With --against, --baseline has named a variant of the other revision, which is now first. */
    options.never_pair = args_has(args, "against");
    options.baseline = options.never_pair ? NULL : options.baseline;
    Study *study = study_new(results, &options, error);
    const char *missing = study ? gaps_missing_cases(study) : NULL;
    if (missing)
        g_ptr_array_add(study->notes, (gpointer)missing);
    double seconds;
    if (study && warmup_seconds(args, &seconds, NULL) && seconds > 0)
        g_ptr_array_add(study->notes,
                        (gpointer)text_intern("The first %s s of each run are left out of tps and "
                                              "latency; other figures cover the whole run.",
                                              number_exact(seconds).text));
    return study;
}

gboolean comparing_print(const Args *args, const Study *study, Document *document, Format format,
                         GError **error)
{
    if (format == FORMAT_JSON)
        return output_json(verdicts_to_json(study), error);
    if (format == FORMAT_CSV) {
        ARRAY_FOREACH(const char, note, study->notes)
            terminal_warn("%s", note);
        return output_table(verdicts_to_records(study), NULL, format, error);
    }
    g_autoptr(Document) own = document ? NULL : document_new(NULL);
    verdicts_add_all(own ? own : document, study,
                     (VerdictStyle){format == FORMAT_TEXT, args_has(args, "only-changes")});
    return output_document(own ? own : document, format, error);
}

gboolean comparing_fails_on(const Args *args, Verdict verdict)
{
    return g_ptr_array_find(args_list(args, "fail-on"), text_intern_string(verdict_name(verdict)),
                            NULL);
}

static gboolean check_all_judged(const Args *args, const Study *study, GError **error)
{
    if (!study) {
        error_input(error, "--fail-on has nothing to judge");
        return error_hint(error, "It needs a case with runs on two sides. For one variant over "
                                 "time, use \"pgverdict history --fail-on\".");
    }
    if (!gaps_check(study, error))
        return FALSE;
    /* A shard, like --where, answers only for a part. */
    const char *missing = gaps_missing_cases(study);
    if (!missing || args_has(args, "shard") || args_has(args, "where"))
        return TRUE;
    error_input(error, "not every case could be judged");
    error_detail(error, "%s", missing);
    return error_hint(error, "Finish it with \"pgverdict run --resume\", or name the cases to "
                             "judge with --where.");
}

ExitStatus comparing_status(const Args *args, const Study *study)
{
    if (!args_has(args, "fail-on"))
        return EXIT_DONE;
    ARRAY_FOREACH(const Comparison, comparison, study ? study->comparisons : NULL)
        if (gaps_watches(&study->options, comparison->subject.metric) &&
            !revision_is_control(study->revision, comparison->candidate->name) &&
            comparing_fails_on(args, comparison->verdict))
            return EXIT_VERDICT;
    g_autoptr(GError) gap = NULL;
    if (check_all_judged(args, study, &gap))
        return EXIT_DONE;
    terminal_error(gap);
    return EXIT_BAD_INPUT;
}
