#include "cli/history_all.h"

#include "base/text.h"
#include "cli/comparing.h"
#include "cli/terminal.h"
#include "reports/document/html.h"
#include "reports/export/trends.h"
#include "reports/sections/overview.h"

static gboolean print(Args *args, const Histories *all, const char *since, Format format,
                      GError **error)
{
    if (format == FORMAT_JSON)
        return output_json(json_pack("{s:o, s:o}", "series", trends_to_json(all->histories),
                                     "suites", trends_suites_to_json(all->histories)),
                           error);
    if (format == FORMAT_CSV)
        return output_table(trends_to_records(all->histories), NULL, FORMAT_CSV, error);
    g_autoptr(Document) document = document_new(format == FORMAT_HTML ? "History" : NULL);
    overview_add(document, all->histories, since, args_has(args, "full") || format == FORMAT_HTML);
    if (format != FORMAT_TEXT) {
        g_autoptr(Redactor) redactor = redactor_new();
        ARRAY_FOREACH(const Results, results, all->results)
            redactor_learn_results(redactor, results);
        document_redact(document, redactor);
    }
    if (format != FORMAT_HTML)
        return output_document(document, format, error);
    g_autoptr(GString) page = g_string_new(NULL);
    html_write(page, document, "history");
    return terminal_print(page, error);
}

static gboolean has_verdict(const History *history)
{
    ARRAY_FOREACH(const Trend, trend, history->trends)
        if (trend->steps->len || trend->points->len > TREND_LEAST_POINTS ||
            (trend->is_current && trend->newest.verdict != VERDICT_TOO_FEW_RUNS))
            return TRUE;
    return FALSE;
}

/*
 * Most databases have experiments that were run only once or twice, which would stop the gate for
 * good. So they are treated as young series are among older ones: named, and passed over.
 */
static ExitStatus gate_status(Gate gate, const GPtrArray *histories)
{
    g_autoptr(GPtrArray) young = g_ptr_array_new();
    GateOutcome worst = GATE_PASSES;
    gboolean has_old = FALSE;
    ARRAY_FOREACH(const History, history, histories)
        has_old |= has_verdict(history);
    ARRAY_FOREACH(const History, history, histories) {
        GateResult result = gate_judge_history(gate, history);
        if (result.outcome == GATE_CANNOT_JUDGE && has_old && !has_verdict(history)) {
            g_ptr_array_add(young, (gpointer)history_experiment(history));
            g_clear_error(&result.reason);
            continue;
        }
        g_prefix_error(&result.reason, "%s: ", history_experiment(history));
        comparing_gate_status(result);
        worst = MAX(worst, result.outcome);
    }
    g_autofree char *list = text_list(young, "and", 10);
    if (young->len)
        terminal_warn("not judged, for lack of five earlier points: all of %s", list);
    return comparing_gate_status((GateResult){.outcome = worst});
}

ExitStatus history_all_run(Args *args, HistoryWindow window, Format format, GError **error)
{
    for (const char *const *name =
             WORDS("experiment", "along", "versions", "output", "by", "baseline");
         *name; name++)
        if (args_has(args, *name))
            error_input(args_error(args), "--%s is for one experiment, and not for --all", *name);
    args_expect_operands(args, 0, 0);
    comparing_check_options(args);
    g_autoptr(Histories) all = histories_load(args, window, format, error);
    if (!all)
        return EXIT_BAD_INPUT;
    if (!print(args, all, window.since, format, error))
        return EXIT_FAILED;
    return gate_status(comparing_gate(args), all->histories);
}
