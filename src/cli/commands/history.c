/* pgverdict history: show a patch's versions, or the steps in a nightly series. */
#include "reports/sections/history.h"
#include "analysis/history/releases.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/history_all.h"
#include "cli/terminal.h"
#include "reports/document/html.h"
#include "reports/document/plain.h"
#include "reports/export/trends.h"
#include "reports/export/versions.h"
#include "reports/publish/publish.h"

static const Option options[] = {
    {"experiment", 'e', "NAME", "the experiment"},
    {"all", 0, NULL, "every experiment: which series are worse or better than they were"},
    {"along", 0, "LABEL",
     "take the values of this label for a series of releases; it may also be variant or revision"},
    {"since", 0, "DATE", "show only revisions of this date or later"},
    {"until", 0, "DATE", "leave out the revisions after this date"},
    {"last", 0, "N", "show only the newest N revisions"},
    {"output", 'o', "FOLDER", "write the history there as Markdown and HTML, with charts"},
    {"format", 0, "FORMAT", "text (the default), markdown, html, csv or json"},
    {"full", 0, NULL, "list every series and step, however many there are"},
    {"versions", 0, NULL, "only each revision against its baseline, without the series"},
    {"fail-on-steps", 0, NULL, "exit with status 1 while a step for the worse is not accepted"},
    {NULL},
};

typedef struct {
    Args *args;
    Format format;
    const Results *results;
    const History *history; /* NULL when only versions are asked for */
    const Versions *versions;
} Display;

static gboolean print_for_people(const Display *view, const char *experiment, GError **error)
{
    const char *folder = args_get(view->args, "output");
    gboolean is_page = folder || view->format == FORMAT_HTML;
    gboolean is_narrowed = args_has(view->args, "since") || args_has(view->args, "last");
    g_autoptr(Document) document =
        document_new(is_page ? text_intern("History of %s", experiment) : NULL);
    HistoryStyle style = {.lists_all_versions = is_narrowed,
                          .series = is_page || args_has(view->args, "full") ? SERIES_ALL
                                                                            : SERIES_ON_REQUEST};
    history_section_add(document, view->history, view->versions, style);
    if (!is_page && view->format == FORMAT_TEXT)
        return output_document(document, view->format, error);
    g_autoptr(Publisher) publisher = publisher_new(folder, &output_publish_listener);
    redactor_learn_results(publisher->redactor, view->results);
    publisher_name_history(publisher, experiment, view->results);
    if (folder && !file_make_folder(folder, error))
        return FALSE;
    if (is_page && view->history &&
        !publish_history_charts(publisher, view->history, document, error))
        return FALSE;
    document_redact(document, publisher->redactor);
    if (!is_page)
        return output_document(document, view->format, error);
    if (folder)
        return publish_documents(publisher, document, document, MAIL_WIDTH, error);
    g_autoptr(GString) page = g_string_new(NULL);
    html_write(page, document, publisher->name);
    return terminal_print(page, error);
}

static gboolean print(const Display *view, const char *experiment, GError **error)
{
    g_autoptr(GPtrArray) histories = g_ptr_array_new();
    if (view->history)
        g_ptr_array_add(histories, (gpointer)view->history);
    if (view->format == FORMAT_JSON)
        return output_json(json_pack("{s:o, s:o, s:o, s:o, s:o}", "summaries",
                                     versions_summaries_to_json(view->versions), "series",
                                     trends_to_json(histories), "suites",
                                     trends_suites_to_json(histories), "versions",
                                     versions_to_json(view->versions), "differences",
                                     versions_contrasts_to_json(view->versions)),
                           error);
    if (view->format == FORMAT_CSV)
        return output_table(view->history ? trends_to_records(histories)
                                          : versions_to_records(view->versions),
                            NULL, FORMAT_CSV, error);
    return print_for_people(view, experiment, error);
}

static Versions *contrast_revisions(Args *args, const Results *results,
                                    const StudyOptions *selection, GError **error)
{
    g_autoptr(GPtrArray) pair = g_ptr_array_new();
    ARRAY_FOREACH(const char, name, args_operands(args)) {
        Revision *revision = database_find_revision(results, name, error);
        if (!revision)
            return NULL;
        array_add_once(pair, revision);
    }
    if (pair->len != 2) {
        error_input(error, "history takes two different revisions, or none");
        return NULL;
    }
    g_autoptr(Versions) versions = versions_new(results, pair, selection);
    return versions_contrast(versions, pair->pdata[0], pair->pdata[1], error)
               ? g_steal_pointer(&versions)
               : NULL;
}

/* Comparing every revision is slow, and a watch's history has just done so for its series. */
static gboolean needs_versions(const Display *view, const StudyOptions *selection)
{
    if (!view->history || view->format == FORMAT_JSON || selection->baseline ||
        array_length(selection->by))
        return TRUE;
    return view->format != FORMAT_CSV && !history_is_of_watch(view->history);
}

static void check_combination(Args *args, Address address)
{
    GError **error = args_error(args);
    gboolean has_pair = args_operands(args)->len > 0, only_versions = args_has(args, "versions");
    if (args_has(args, "output") && args_has(args, "format")) {
        error_input(error, "-o writes Markdown and HTML, and takes no --format");
    } else if (args_has(args, "fail-on-steps") && (only_versions || has_pair)) {
        /* Otherwise a gate would pass whatever the results. */
        error_input(error, "--fail-on-steps looks at the series, which are not shown with "
                           "--versions or two revisions");
    } else if (args_has(args, "fail-on") && only_versions && !has_pair) {
        error_input(error, "--fail-on looks at the series, which --versions leaves out");
        error_hint(error,
                   "For the newest revision against its baseline, use \"pgverdict compare\".");
    } else if (address.revision) {
        error_input(error, "a history is of a whole experiment, not of one revision");
        error_hint(error, "Use -e %s, with --until or with two revisions.", address.experiment);
    }
}

static gboolean arrange(Args *args, Results *results, HistoryWindow *window, GError **error)
{
    if (args_has(args, "along")) {
        window->is_of_releases = TRUE;
        return releases_along(results, args_get(args, "along"), error);
    }
    Releases releases = releases_recognise(results);
    window->is_of_releases = releases.is_of_releases;
    if (releases.was_reordered)
        terminal_say(
            "The revisions have no dates, so they are shown in the order of their versions.");
    else if (results->revisions->len == 1)
        terminal_say("There is one revision. If a label or the variants are releases, name that "
                     "with --along.");
    return TRUE;
}

static ExitStatus run(Args *args, GError **error)
{
    Display view = {.args = args, .format = output_page_format(args, FORMAT_TEXT)};
    HistoryWindow window = {.since = args_date(args, "since"),
                            .until = args_date(args, "until"),
                            .last = args_int(args, "last", 1, G_MAXINT, 0)};
    if (args_has(args, "all"))
        return history_all_run(args, window, view.format, error);
    Address address = database_address(args);
    check_combination(args, address);
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    StudyOptions selection;
    g_autoptr(Results) results = database_load_history(args, address.experiment, error);
    if (!results || !comparing_prepare(args, results, view.format, &selection, error))
        return EXIT_BAD_INPUT;
    view.results = results;
    if (!arrange(args, results, &window, error))
        return EXIT_BAD_INPUT;
    /* Made even for two revisions, since history_new() checks the options' labels and metrics. */
    g_autoptr(History) history = history_new(results, window, &selection, error);
    if (!history)
        return EXIT_BAD_INPUT;
    gboolean has_pair = args_operands(args)->len > 0;
    if (!has_pair && !args_has(args, "versions")) {
        history_find_steps(history);
        view.history = history;
    }
    const GPtrArray *compared = needs_versions(&view, &selection) ? history->revisions : NULL;
    g_autoptr(Versions) versions = has_pair ? contrast_revisions(args, results, &selection, error)
                                            : versions_new(results, compared, &selection);
    view.versions = versions;
    if (!versions)
        return EXIT_BAD_INPUT;
    if (versions->lines->len == 0 &&
        (selection.baseline || array_length(selection.by) || args_has(args, "versions"))) {
        error_input(error,
                    "nothing to compare: no revision has a baseline and a candidate as asked");
        return EXIT_BAD_INPUT;
    }
    if (!print(&view, address.experiment, error))
        return EXIT_FAILED;
    Gate gate = comparing_gate(args);
    return comparing_gate_status(view.history ? gate_judge_history(gate, history)
                                              : gate_judge_versions(gate, versions, &selection));
}

const Command history_command = {
    .name = "history",
    .summary = "show a patch's versions, releases, or a nightly series' steps",
    .usage = "-e NAME [OPTION...]\n-e NAME REV1 REV2 [OPTION...]\n--all [OPTION...]",
    .description =
        "Shows each revision's change against its own baseline, and the steps in each "
        "variant's own results over time. With two revisions, it says whether the "
        "patch's cost changed between them. Revisions that are named like releases are each "
        "set against the one before and the first, with totals for a suite.\n"
        "--fail-on looks at the newest point of each series, or at that difference.",
    .examples =
        "history -e row-filters\nhistory -e row-filters v46 v47\n"
        "history -e nightly --last 30 --fail-on regression\nhistory -e nightly -o trends/\n"
        "history -e tpch --along version --format markdown\nhistory --all --since 2025-07-01",
    .most_operands = G_MAXUINT,
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", database_options},
                                    {"Options", fail_on_options},
                                    COMPARING_GROUPS,
                                    {NULL}},
    .run = run,
};
