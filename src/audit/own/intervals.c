/* The intervals of our own mails, computed again from their runs. */
#include "audit/own/own.h"

#include "analysis/analyse.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>

static const Labels *case_of(const VerdictRow *row)
{
    return labels_with(row->topic.labels, "on", row->topic.machine);
}

static void add_runs(Results *results, const VerdictRow *row, const char *name,
                     const SideRuns *side, gboolean in_pairs)
{
    Variant *variant = results_variant(results, results->revisions->pdata[0], name);
    const Metric *metric = results_metric(
        results,
        (Metric){.name = row->topic.metric, .unit = "", .better = row->better, .primary = TRUE});
    for (guint i = 0; i < side->count; i++) {
        Run *run = results_add_run(results, variant, case_of(row), (Origin){0});
        run->number = side->runs[i].number;
        run->round = in_pairs ? run->number : 0;
        results_add_figure(
            results, run,
            (Figure){.metric = metric, .node = row->topic.node, .value = side->runs[i].value});
    }
}

/* Rounding the runs moves a bound by up to Student's t times as much. That is 12.7 for two runs. */
static double blur_of(const SideRuns *side)
{
    return side->slack / fabs(side->median) * (1 + 26 / pow(side->count, 2));
}

static gboolean agrees(Printed stated, double bound, const VerdictRow *row)
{
    double blur = blur_of(row->runs_before) + blur_of(row->runs_after);
    return fabs(bound - stated.value) <= stated.slack + blur * (100 + bound);
}

static gpointer key_of(const char *metric, const char *node, const Labels *labels, const char *side)
{
    return (gpointer)text_intern("%s\n%s\n%s\n%s", metric, node, labels_text(labels), side);
}

/* ROWS were compared together. Those whose interval comes out as stated join SETTLED. */
static void recompute(const OwnMail *mail, GPtrArray *rows, gboolean in_pairs, GHashTable *settled)
{
    g_autoptr(Results) results = results_new();
    results_add_revision(results, "mail", "mail", NULL);
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL),
                          by_key = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(VerdictRow, row, rows) {
        if (g_hash_table_add(added, (gpointer)row->runs_before))
            add_runs(results, row, row->baseline, row->runs_before, in_pairs);
        if (g_hash_table_add(added, (gpointer)row->runs_after))
            add_runs(results, row, row->candidate, row->runs_after, in_pairs);
        g_hash_table_insert(
            by_key, key_of(row->topic.metric, row->topic.node, case_of(row), row->candidate), row);
    }
    StudyOptions options = {.criteria = mail->criteria,
                            .noise = mail->shares_noise ? NOISE_SHARED : NOISE_OWN,
                            .baseline = ((const VerdictRow *)rows->pdata[0])->baseline};
    g_autoptr(Study) study = study_new(results, &options, NULL);
    ARRAY_FOREACH(const Comparison, found, study ? study->comparisons : NULL) {
        const Subject *subject = &found->subject;
        VerdictRow *row =
            g_hash_table_lookup(by_key, key_of(subject->metric->name, subject->node,
                                               subject->labels, found->candidate->name));
        if (row && agrees(row->low, found->low, row) && agrees(row->high, found->high, row) &&
            g_hash_table_add(settled, row))
            own_accept(mail, row->interval);
    }
}

/* An interval may depend on layouts and earlier revisions too, so a mismatch is only unchecked. */
void own_check_intervals(const OwnMail *mail)
{
    g_autoptr(GHashTable) studies = array_groups_new(), settled = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(VerdictRow, row, mail->rows)
        if (row->runs_before)
            g_ptr_array_add(
                array_under(studies, text_intern("%d %s", row->topic.test, row->baseline)), row);
    GHashTableIter each;
    g_hash_table_iter_init(&each, studies);
    for (gpointer rows; g_hash_table_iter_next(&each, NULL, &rows);) {
        recompute(mail, rows, FALSE, settled);
        recompute(mail, rows, TRUE, settled);
    }
}
