#include "audit/audit.h"

#include "analysis/analyse.h"
#include "audit/auditor.h"
#include "audit/own/own.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/wide_table.h"

#include <math.h>

gboolean auditor_read(const Auditor *auditor, const char *text, Written *written)
{
    return written_read(text, auditor->mark, written);
}

void auditor_report(const Auditor *auditor, int line, const char *kind, const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    g_array_append_vals(
        auditor->audit->findings,
        &(AuditFinding){.line = line, .kind = kind, .message = text_intern_string(message)}, 1);
}

/* People round or cut off, divide by either side, or give one side as a share of the other. */
gboolean auditor_size_fits(Written stated, Written before, Written after)
{
    double ratio = after.value / before.value;
    double slack =
        stated.step + 50 * (before.step / fabs(before.value) + after.step / fabs(after.value)) *
                          fmax(ratio, 1 / ratio);
    double sizes[] = {fabs(ratio - 1), fabs(1 / ratio - 1), ratio, 1 / ratio};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (!(fabs(100 * sizes[i] - fabs(stated.value)) >= slack))
            return TRUE;
    return FALSE;
}

int auditor_line_of(const Comparison *comparison)
{
    const Subject *subject = &comparison->subject;
    return run_figure(side_observation(comparison->candidate, 0)->run, subject->metric->name,
                      subject->node)
        ->line;
}

static char find_mark(const Page *page, const Sink *sink)
{
    DecimalMark mark = {0};
    ARRAY_FOREACH(const Sheet, sheet, page->sheets)
        ARRAY_FOREACH(const SheetRow, row, sheet->rows)
            ARRAY_FOREACH(const char, cell, row->is_summary ? NULL : row->cells)
                decimal_mark_observe(&mark, cell, row->line);
    return decimal_mark_settle(&mark, sink, 0, NULL) ? mark.mark : '.';
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return ((const AuditFinding *)a)->line - ((const AuditFinding *)b)->line;
}

static gboolean check_typed_mail(Auditor auditor, const char *name, const char *text,
                                 Criteria criteria, GError **error)
{
    g_autoptr(Page) page = page_read(text, NULL);
    g_autoptr(Results) results = results_new();
    g_autoptr(Sink) sink = sink_new(results, auditor.options);
    sink_begin_source(sink, results_add_source(results, (Source){.name = name, .format = "wide"}),
                      &(Placement){0});
    if (!wide_tables_read(page, sink, error))
        return FALSE;
    g_autoptr(Study) study = study_new(results, &(StudyOptions){.criteria = criteria}, NULL);
    auditor.page = page;
    auditor.study = study;
    auditor.mark = find_mark(page, sink);
    check_tables(&auditor);
    check_prose(&auditor);
    /* The tables are what the rest is checked against, so they are not listed as unchecked. */
    for (int line = 1; page_line(page, line); line++)
        if (page_line(page, line)->is_in_table)
            ledger_settle(auditor.ledger, ledger_line(auditor.ledger, line));
    return TRUE;
}

Audit *audit_new(const char *name, const char *text, const ImportOptions *options,
                 Criteria criteria, GError **error)
{
    g_autoptr(Ledger) ledger = ledger_new(text);
    g_autoptr(Audit) audit = g_new0(Audit, 1);
    audit->findings = g_array_new(FALSE, FALSE, sizeof(AuditFinding));
    Auditor auditor = {.audit = audit, .ledger = ledger, .options = options};
    if (!check_own_mail(&auditor, text, criteria) &&
        !check_typed_mail(auditor, name, text, criteria, error))
        return NULL;
    g_array_sort(audit->findings, compare_lines);
    audit->unchecked = ledger_open_lines(ledger);
    return g_steal_pointer(&audit);
}

void audit_free(Audit *audit)
{
    g_array_unref(audit->findings);
    g_clear_pointer(&audit->unchecked, g_array_unref);
    g_free(audit);
}
