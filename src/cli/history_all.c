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

/* Most databases have experiments that were run once, and those must not stop the gate for good. */
static ExitStatus gate_status(Gate gate, const GPtrArray *histories)
{
    GateOutcome worst = GATE_PASSES;
    guint judged = 0;
    ARRAY_FOREACH(const History, history, histories) {
        if (!has_verdict(history) && (judged || history_index + 1 < histories->len))
            continue;
        judged++;
        GateResult result = gate_judge_history(gate, history);
        g_prefix_error(&result.reason, "%s: ", history_experiment(history));
        comparing_gate_status(result);
        worst = MAX(worst, result.outcome);
    }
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
