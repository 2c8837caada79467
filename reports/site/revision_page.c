#include "reports/site/revision_page.h"

#include "analysis/analyse.h"
#include "model/facts.h"
#include "reports/document/plain.h"
#include "reports/sections/trends.h"
#include "reports/site/blocks.h"
#include "reports/site/notes.h"

#include <math.h>
#include <string.h>

enum { MOST_ALARMS_SPELLED_OUT = 10, MOST_RUNS_LEFT_OUT = 20 };

static void add_place(Document *document, const SiteExperiment *experiment, guint index)
{
    const SiteRevision *page = experiment->revisions->pdata[index];
    const SiteRevision *before = index ? experiment->revisions->pdata[index - 1] : NULL;
    guint runs = array_length(page->runs);
    document_add(document, BLOCK_PARAGRAPH, "%s%s, %u run%s.", site_date(page->revision->date),
                 strchr(page->revision->date, 'T') ? " UTC" : "", runs, text_plural(runs));
    if (before)
        block_link_phrase(document_add(document, BLOCK_PARAGRAPH, "%s is the revision before it.",
                                       before->revision->name),
                          before->revision->name, before->path);
}

static void add_commits(Document *document, const SiteExperiment *experiment,
                        const Revision *revision)
{
    const Variant *first = array_at(revision->variants, 0);
    gboolean is_named = FALSE;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        is_named |= variant->commit != first->commit;
    ARRAY_FOREACH(const Variant, variant, revision->variants) {
        const char *commit = site_short_commit(variant), *subject = site_commit_subject(variant);
        if (!commit || (variant != first && !is_named))
            continue;
        Block *block = document_add(document, BLOCK_BULLET, "Commit %s%s%s%s%s", commit,
                                    is_named ? ", for " : "", is_named ? variant->name : "",
                                    subject ? ": " : "", subject ? subject : "");
        if (site_commit_url(experiment, commit))
            block_link_phrase(block, commit, site_commit_url(experiment, commit));
    }
}

static double size_of_alarm(const Trend *trend)
{
    double size = fabs(log1p(trend->newest.size.change / 100));
    return isnan(size) ? INFINITY : size;
}

/* Alarms come first, the worst and largest at the top. The rest keep their order. */
static int alarms_first(gconstpointer a, gconstpointer b)
{
    const Trend *x = a, *y = b;
    if (!trend_is_alarm(x) || !trend_is_alarm(y))
        return trend_is_alarm(y) - trend_is_alarm(x);
    if (x->newest.verdict != y->newest.verdict)
        return (int)x->newest.verdict - (int)y->newest.verdict;
    return (size_of_alarm(x) < size_of_alarm(y)) - (size_of_alarm(x) > size_of_alarm(y));
}

static void add_alarm(Document *document, const Site *site, const SiteExperiment *experiment,
                      const History *then, const Trend *trend, json_t *notes)
{
    guint first = document->blocks->len;
    g_autoptr(HistoryPart) alone = history_part_of(then, trend);
    g_autofree char *name = history_trend_name(then, trend);
    trends_add_newest(document, alone);
    Block *block = document->blocks->pdata[first];
    block_link_phrase(block, name, site_series_path(experiment, trend));
    site_notes_add_alarm_text(notes, scrub_text(site->scrubber, block->text));
}

static void add_alarms(Document *document, const Site *site, const SiteExperiment *experiment,
                       const History *then, const GPtrArray *trends, json_t *notes)
{
    g_autoptr(GPtrArray) alarms = g_ptr_array_new();
    ARRAY_FOREACH(Trend, trend, trends)
        if (trend_is_alarm(trend))
            g_ptr_array_add(alarms, trend);
    if (alarms->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Alarms");
    ARRAY_FOREACH(const Trend, trend, alarms) {
        site_notes_count_alarm(notes, trend->newest.verdict);
        if (trend_index < MOST_ALARMS_SPELLED_OUT)
            add_alarm(document, site, experiment, then, trend, notes);
    }
    if (alarms->len > MOST_ALARMS_SPELLED_OUT)
        document_add(document, BLOCK_BULLET, "And %u more, in the table of series.",
                     alarms->len - MOST_ALARMS_SPELLED_OUT);
    site_add_charts(document, site, experiment, then, alarms);
}

static void add_series(Document *document, const SiteExperiment *experiment, const History *then,
                       const GPtrArray *trends)
{
    document_add(document, BLOCK_HEADING, experiment->has_series ? "Series" : "Results");
    if (experiment->has_series)
        document_add(
            document, BLOCK_PARAGRAPH,
            "Each as it was judged when this revision was the newest. A change is against %s.",
            then->is_of_releases ? "the release before" : "the level before it");
    site_add_series_table(document, experiment, then, trends);
}

/* For a revision that has no report: the author's words, and the runs that were left out. */
static void add_what_a_report_would(Document *document, const SiteRevision *page)
{
    for (const char *const *key =
             WORDS(FACT_TITLE, FACT_DESCRIPTION, FACT_HIGHLIGHTS, FACT_OBSERVATIONS);
         *key; key++)
        document_add_as_typed(document, labels_get(page->revision->facts, *key));
    guint count = 0;
    ARRAY_FOREACH(const Run, run, page->runs) {
        if (run_is_ok(run) || run_provenance(run)->instrument || count++ >= MOST_RUNS_LEFT_OUT)
            continue;
        document_add(document, BLOCK_NOTE, "A run of %s%s%s %s: %s", run->variant->name,
                     run->labels ? " with " : "", labels_text(run->labels),
                     run_exclusion(run) ? "was excluded" : "failed",
                     run_exclusion(run) ? run_exclusion(run) : run_details(run)->failure);
    }
    if (count > MOST_RUNS_LEFT_OUT)
        document_add(document, BLOCK_NOTE, "%u more runs failed or were excluded.",
                     count - MOST_RUNS_LEFT_OUT);
}

static Document *report_of(const Site *site, const Results *results, const Study *study,
                           json_t *notes, GError **error)
{
    Publisher *publisher = site->publisher;
    g_array_set_size(publisher->illustrations, 0);
    if (!publish_study_charts(publisher, study, 0, error))
        return NULL;
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        site_notes_count_comparison(notes, comparison->verdict);
    g_autoptr(GPtrArray) studies = g_ptr_array_new(), steps = study_steps_of_stack(results, study);
    g_ptr_array_add(studies, (gpointer)study);
    return report_page_new(studies, &(ReportStyle){.width = MAIL_WIDTH,
                                                   .steps = steps,
                                                   .illustrations = publisher->illustrations,
                                                   .redactor = publisher->redactor});
}

/* Leaves *REPORT NULL if the revision has nothing to compare. */
static gboolean make_report(const Site *site, const Revision *revision, json_t *notes,
                            Document **report, GError **error)
{
    if (revision->variants->len < 2 && !labels_get(revision->facts, FACT_BY))
        return TRUE;
    g_autoptr(Results) results = results_new();
    g_autoptr(GError) failure = NULL;
    g_autoptr(Study) study =
        site->options->compare(revision, results, site->options->data, &failure);
    if (study)
        *report = report_of(site, results, study, notes, &failure);
    if (!failure)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

Document *site_revision_page(const Site *site, const SiteExperiment *experiment, guint index,
                             json_t *notes, GError **error)
{
    const SiteRevision *page = experiment->revisions->pdata[index];
    g_autoptr(Document) report = NULL;
    if (!make_report(site, page->revision, notes, &report, error))
        return NULL;
    const History *whole = experiment->has_series ? experiment->watched : experiment->history;
    g_autoptr(HistoryPart) then = whole ? history_part_until(whole, page->revision) : NULL;
    g_autoptr(GPtrArray) trends = g_ptr_array_new();
    if (then)
        g_ptr_array_extend(trends, then->trends, NULL, NULL);
    array_sort(trends, alarms_first);

    Document *document = site_page_new(site, experiment, revision_title(page->revision));
    add_place(document, experiment, index);
    add_commits(document, experiment, page->revision);
    if (!report)
        add_what_a_report_would(document, page);
    if (experiment->has_series)
        add_alarms(document, site, experiment, then, trends, notes);
    g_autoptr(Document) rest = document_new(NULL);
    if (trends->len && (experiment->has_series || !report))
        add_series(rest, experiment, then, trends);
    /* The report has been scrubbed already, and is long. */
    site_finish(document, site);
    site_finish(rest, site);
    if (report)
        site_append(document, report);
    site_append(document, rest);
    return document;
}
