/* pgverdict report: write the mail, with charts and a bundle. */
#include "analysis/analyse.h"
#include "base/draft.h"
#include "base/text.h"
#include "cli/against.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/review_study.h"
#include "cli/terminal.h"
#include "reports/document/html.h"
#include "reports/document/plain.h"
#include "reports/export/bundle.h"
#include "reports/publish/publish.h"

static const Option options[] = {
    {"experiment", 'e', "NAME[@REV]", "the experiment; several make one report", TRUE},
    {"output", 'o', "FOLDER",
     "write the report as Markdown and HTML, its charts and the bundle there"},
    {"format", 0, "FORMAT", "of standard output: markdown (the default), text, html, csv or json"},
    {"short", 0, NULL, "only the highlights, the source, the machine and the verdicts"},
    {"full", 0, NULL, "every case and run of a large study, not a summary within 150 lines"},
    {"ascii-chart", 0, NULL, "add a chart of the changes that fits in the body of a mail"},
    {"width", 0, "COLUMNS", "of the text (default 72)"},
    {NULL},
};

typedef struct {
    Args *args;
    Publisher *publisher;
    Format format;
    GPtrArray *results, *studies; /* one of each for every -e */
    GPtrArray *steps;
    ReportStyle style;
} Report;

static gboolean add_study(Report *report, const char *address, GError **error)
{
    Results *results = results_new();
    g_ptr_array_add(report->results, results);
    if (!against_load_into(report->args, address, LOAD_SERIES, results, error))
        return FALSE;
    redactor_learn_results(report->style.redactor, results);
    Study *study = review_study(report->args, results, report->format, error);
    if (!study)
        return FALSE;
    g_ptr_array_add(report->studies, study);
    g_ptr_array_extend_and_steal(report->steps, study_steps_of_stack(results, study));
    return TRUE;
}

/* Call this only once all studies are loaded: one may reveal that a word in another is a secret. */
static gboolean illustrate_study(const Report *report, guint index, GError **error)
{
    Publisher *publisher = report->publisher;
    if (!publisher->folder && report->format != FORMAT_HTML)
        return TRUE;
    if (publisher->folder &&
        !publish_prepare_report(publisher, report->results->pdata[index], error))
        return FALSE;
    return publish_study_charts(publisher, report->studies->pdata[index],
                                report->studies->len > 1 ? index + 1 : 0, error);
}

static gboolean write_folder(const Report *report, const Document *document, GError **error)
{
    /* The mail is written first, so that it is there even if the bundle fails. */
    g_autoptr(Document) page = report_page_new(report->studies, &report->style);
    if (!publish_documents(report->publisher, document, page, report->style.width, error) ||
        !publish_verdicts(report->publisher, report->studies, error))
        return FALSE;
    g_autoptr(Results) everything = results_new();
    everything->is_in_transit = TRUE;
    g_autoptr(GPtrArray) addresses =
        g_ptr_array_copy(args_all(report->args, "experiment"), NULL, NULL);
    if (args_has(report->args, "against"))
        g_ptr_array_insert(addresses, 0, (gpointer)args_get(report->args, "against"));
    if (!database_load_for_export(report->args, addresses, LOAD_SERIES | LOAD_CONTENTS, everything,
                                  error))
        return FALSE;
    const char *path = publish_bundle_path(report->publisher);
    g_autoptr(Draft) draft = draft_open(path, error);
    if (!draft || !bundle_write(draft->file, everything, error) || !draft_finish(draft, error))
        return FALSE;
    return output_line(error, "%s", path);
}

static gboolean write_report(const Report *report, GError **error)
{
    const Study *first = report->studies->pdata[0];
    if (!report->publisher->folder && !format_is_for_people(report->format)) {
        if (report->studies->len > 1)
            return error_input(error, "CSV and JSON hold one experiment at a time");
        return comparing_print_records(first, report->format, error);
    }
    ARRAY_FOREACH(const Study, study, report->studies) {
        g_autoptr(GPtrArray) advice = report_advice(study);
        ARRAY_FOREACH(const char, line, advice)
            terminal_warn("%s", line);
    }
    ReportStyle style = report->style;
    style.name = report->publisher->folder ? report->publisher->name : NULL;
    g_autoptr(Document) document =
        (report->format == FORMAT_HTML ? report_page_new : report_new)(report->studies, &style);
    if (report->publisher->folder)
        return write_folder(report, document, error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (report->format == FORMAT_HTML)
        html_write(text, document, report->publisher->name);
    else
        plain_write(text, document,
                    (PlainStyle){.markdown = report->format == FORMAT_MARKDOWN,
                                 .width = report->style.width});
    return terminal_print(text, error);
}

static ExitStatus run(Args *args, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    g_autoptr(GPtrArray) studies = g_ptr_array_new_with_free_func((GDestroyNotify)study_free);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func((GDestroyNotify)study_free);
    g_autoptr(Publisher) publisher =
        publisher_new(args_get(args, "output"), &output_publish_listener);
    database_address(args);
    if (args_has(args, "against") && args_all(args, "experiment")->len > 1)
        error_input(args_error(args), "--against takes one -e");
    Report report = {.args = args,
                     .publisher = publisher,
                     .format = output_page_format(args, FORMAT_MARKDOWN),
                     .results = results,
                     .studies = studies,
                     .steps = steps,
                     .style = {.is_short = args_has(args, "short"),
                               .is_full = args_has(args, "full"),
                               .has_ascii_chart = args_has(args, "ascii-chart"),
                               .steps = steps,
                               .illustrations = publisher->illustrations,
                               .redactor = publisher->redactor}};
    report.style.width = args_int(args, "width", 40, 1000, MAIL_WIDTH);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    report.format = publisher->folder ? FORMAT_MARKDOWN : report.format;
    ARRAY_FOREACH(const char, address, args_all(args, "experiment"))
        if (!add_study(&report, address, error))
            return EXIT_BAD_INPUT;
    const Study *first = studies->pdata[0];
    publisher_name_report(publisher, first->revision->experiment, results->pdata[0]);
    for (guint i = 0; i < studies->len; i++)
        if (!illustrate_study(&report, i, error))
            return EXIT_BAD_INPUT;
    write_report(&report, error);
    GateOutcome worst = GATE_PASSES;
    ARRAY_FOREACH(const Study, study, studies) {
        GateResult result = gate_judge_study(comparing_gate(args), study);
        comparing_gate_status(result);
        worst = MAX(worst, result.outcome);
    }
    return comparing_gate_status((GateResult){.outcome = worst});
}

const Command report_command = {
    .name = "report",
    .summary = "write the mail, with charts and a bundle",
    .usage = "-e NAME[@REV]... [-o FOLDER] [OPTION...]",
    .description = "Writes a report in Markdown that reads as plain text, ready to paste into a "
                   "reply. Passwords, user names, host names and home folders are left out. "
                   "\"pgverdict describe\" adds your own words.",
    .examples = "report -e row-filters --short\nreport -e bidirectional@v47 -e "
                "high-concurrency@v47 -o report/",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", view_options},
                                    {"Options", database_options},
                                    {"Options", fail_on_options},
                                    COMPARING_GROUPS,
                                    {"Across revisions", against_options},
                                    {NULL}},
    .run = run,
};
