#include "reports/site/experiment_page.h"

#include "model/facts.h"
#include "reports/sections/history.h"
#include "reports/sections/link_titles.h"
#include "reports/sections/releases.h"
#include "reports/site/blocks.h"
#include "reports/site/links.h"
#include "reports/site/notes.h"

enum { MOST_VERSIONS = 12, MOST_CHARTED = 6 };

static void add_newest(Document *document, const SiteExperiment *experiment)
{
    const SiteRevision *newest = site_newest_revision(experiment);
    const Revision *revision = newest->revision;
    document_add_as_typed(document, labels_get(revision->facts, FACT_TITLE));
    document_add_as_typed(document, labels_get(revision->facts, FACT_DESCRIPTION));
    const char *alarms = site_notes_alarms(newest->notes).text;
    gboolean has_failed = experiment->history && experiment->history->failed == revision;
    Block *block = document_add(
        document, BLOCK_PARAGRAPH, "%s is the newest revision, of %s.%s%s%s%s", revision->name,
        site_date(revision->date), has_failed ? " Its runs failed." : "",
        alarms ? " Its alarms: " : "", alarms ? alarms : "", alarms ? "." : "");
    block_link_phrase(block, revision->name, newest->path);
}

static void add_charts(Document *document, const Site *site, const SiteExperiment *experiment)
{
    const History *history = experiment->watched;
    g_autoptr(GPtrArray) suites = history->is_of_releases ? suites_new(history) : NULL;
    ARRAY_FOREACH(const Suite, suite, suites) {
        g_autofree char *name = releases_suite_name(history, suite);
        Trend sum = *(suite->total ? suite->total : suite->mean);
        sum.is_of_releases = TRUE;
        if (suite_index < MOST_CHARTED)
            site_add_chart(document, site, &sum,
                           text_intern("%s of %s", suite->total ? "Total" : "Geometric mean", name),
                           NULL);
    }
    if (history->trends->len <= MOST_CHARTED)
        site_add_charts(document, site, experiment, history, history->trends);
}

static void add_history(Document *document, const Site *site, const SiteExperiment *experiment)
{
    const History *history = experiment->watched;
    /* The table of revisions has the outcome of each, so the older need not be compared again. */
    g_autoptr(GPtrArray) newest = g_ptr_array_new();
    ARRAY_FOREACH(Revision, revision, history->revisions)
        if (revision_index + MOST_VERSIONS >= history->revisions->len &&
            !labels_get(revision->facts, FACT_WATCH))
            g_ptr_array_add(newest, revision);
    g_autoptr(Versions) versions =
        versions_new(experiment->results, newest, &site->options->selection);
    document_add(document, BLOCK_HEADING, "History");
    guint first = document->blocks->len;
    if (versions->lines->len == 0 || history->revisions->len > TREND_LEAST_POINTS)
        add_charts(document, site, experiment);
    history_section_add(
        document, history, versions,
        (HistoryStyle){.series = history->is_of_releases ? SERIES_ELSEWHERE : SERIES_ALL});
    site_link_series(document, first, experiment, history);
}

/* The history leaves out the secondary metrics, and the series of a patch's few versions. */
static void add_other_series(Document *document, const SiteExperiment *experiment)
{
    g_autoptr(GHashTable) linked = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Block, block, document->blocks) {
        for (guint i = 0; block->cell_links && i < block->table->cells->len; i++)
            g_hash_table_add(linked, (gpointer)block->cell_links[i]);
        for (guint i = 0; block->links && i < block->links->len; i++)
            g_hash_table_add(linked, (gpointer)g_array_index(block->links, PhraseLink, i).address);
    }
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    ARRAY_FOREACH(Trend, trend, experiment->history->trends)
        if (!g_hash_table_contains(linked, site_series_path(experiment, trend)))
            g_ptr_array_add(others, trend);
    if (others->len == 0)
        return;
    document_add(document, BLOCK_HEADING,
                 others->len < experiment->history->trends->len ? "Other series" : "Series");
    site_add_series_table(document, experiment, experiment->history, others);
}

typedef enum { COMMIT, SUBJECT, FAILED, ALARMS, VERDICTS, OPTIONAL_COLUMNS } OptionalColumn;

/* The last variant is the one under test. A bisection has none, and gets NULL. */
static const Variant *last_with_commit(const Revision *revision)
{
    if (labels_get(revision->facts, FACT_BISECTION))
        return NULL;
    const Variant *last = NULL;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        last = variant->commit ? variant : last;
    return last;
}

static Tally optional_cell(const SiteRevision *page, OptionalColumn column)
{
    if (column == ALARMS || column == VERDICTS)
        return (column == ALARMS ? site_notes_alarms : site_notes_verdicts)(page->notes);
    if (column == FAILED) {
        guint failed = 0;
        ARRAY_FOREACH(const Run, run, page->runs)
            failed += run_details(run)->failure != NULL;
        return (Tally){failed ? text_intern("%u run%s", failed, text_plural(failed)) : NULL,
                       TONE_BAD};
    }
    const Variant *variant = last_with_commit(page->revision);
    return (Tally){variant ? (column == COMMIT ? site_short_commit : site_commit_subject)(variant)
                           : NULL};
}

static void add_revisions(Document *document, const SiteExperiment *experiment)
{
    static const char *const titles[] = {TITLE_COMMIT, "subject", "failed", "alarms", "verdicts"};
    gboolean has[OPTIONAL_COLUMNS] = {0};
    Table *table = table_with_columns(WORDS(TITLE_REVISION, "date"));
    for (OptionalColumn column = 0; column < OPTIONAL_COLUMNS; column++) {
        ARRAY_FOREACH(const SiteRevision, page, experiment->revisions)
            has[column] = has[column] || optional_cell(page, column).text;
        if (has[column])
            table_add_column(table, titles[column]);
    }
    for (guint i = experiment->revisions->len; i-- > 0;) {
        const SiteRevision *page = experiment->revisions->pdata[i];
        table_add_text(table, page->revision->name);
        table_add_text(table, site_date(page->revision->date));
        for (OptionalColumn column = 0; column < OPTIONAL_COLUMNS; column++)
            if (has[column])
                site_notes_add_tally(table, optional_cell(page, column));
    }
    document_add(document, BLOCK_HEADING, "Revisions");
    document_add_table(document, table);
}

Document *site_experiment_page(const Site *site, const SiteExperiment *experiment)
{
    Document *document = site_page_new(site, NULL, experiment->name);
    add_newest(document, experiment);
    if (experiment->has_series && experiment->watched)
        add_history(document, site, experiment);
    add_revisions(document, experiment);
    if (experiment->has_series)
        add_other_series(document, experiment);
    site_link_revisions(document, 0, experiment);
    site_finish(document, site);
    return document;
}
