#include "reports/site/index_page.h"

#include "base/date.h"
#include "base/text.h"
#include "reports/document/html.h"
#include "reports/sections/overview.h"
#include "reports/site/blocks.h"
#include "reports/site/links.h"
#include "reports/site/notes.h"

#include <string.h>

enum { LATELY_DAYS = 30, MOST_ALARMS = 5 };

/* Counted from a revision and not from today, so that a site depends on its database alone. */
static const char *start_of_lately(const History *history)
{
    const char *newest = "";
    ARRAY_FOREACH(const Revision, revision, history->revisions)
        newest = strcmp(revision->date, newest) > 0 ? revision->date : newest;
    g_autofree char *midnight = g_strconcat(date_day(newest), "T00:00:00Z", NULL);
    g_autoptr(GDateTime) end = g_date_time_new_from_iso8601(midnight, NULL);
    g_autoptr(GDateTime) start = end ? g_date_time_add_days(end, -LATELY_DAYS) : NULL;
    g_autofree char *day = start ? g_date_time_format(start, "%F") : NULL;
    return text_intern_string(day);
}

static void add_movers(Document *document, const Site *site)
{
    const char *since = site->options->since;
    g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func((GDestroyNotify)history_part_free);
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments) {
        const History *history = experiment->has_series ? experiment->watched : NULL;
        g_autoptr(HistoryPart) view =
            history ? history_part_since(history, since ? since : start_of_lately(history)) : NULL;
        if (view && view->trends->len)
            g_ptr_array_add(views, g_steal_pointer(&view));
    }
    document_add(document, BLOCK_HEADING, "What moved lately");
    if (views->len == 0) {
        document_add(document, BLOCK_PARAGRAPH, "No experiment has a history%s%s.",
                     since ? " since " : " yet", since ? since : "");
        return;
    }
    if (!since)
        document_add(document, BLOCK_PARAGRAPH, "In view are the last %d days of each experiment.",
                     LATELY_DAYS);
    g_autoptr(Document) overview = document_new(NULL);
    overview_add(overview, views, since, TRUE);
    site_link_overview(overview, site, views);
    site_append(document, overview);
}

static void add_alarms(Document *document, const Site *site)
{
    g_autoptr(GPtrArray) pages = site_notes_alarming_revisions(site);
    document_add(document, BLOCK_HEADING, "Latest alarms");
    for (guint i = 0; i < MIN(pages->len, MOST_ALARMS); i++) {
        const SiteRevision *page = pages->pdata[i];
        const char *title = revision_title(page->revision);
        block_link_phrase(document_add(document, BLOCK_BULLET, "%s, on %s: %s", title,
                                       date_day(page->revision->date),
                                       site_notes_alarms(page->notes).text),
                          title, page->path);
    }
    block_link_phrase(document_add(document, BLOCK_PARAGRAPH, "%sThe Atom feed tells of new ones.",
                                   pages->len ? "" : "No revision has raised an alarm. "),
                      "Atom feed", HTML_FEED_PATH);
}

static void add_experiments(Document *document, const Site *site)
{
    enum { NAME, NEWEST };
    Table *table =
        table_with_columns(WORDS("experiment", "newest", "date", "revisions", "its outcome"));
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments) {
        const SiteRevision *newest = site_newest_revision(experiment);
        Tally verdicts = site_notes_verdicts(newest->notes);
        gboolean has_failed =
            !experiment->history || experiment->history->failed == newest->revision;
        table_add_text(table, experiment->name);
        table_add_text(table, newest->revision->name);
        table_add_text(table, date_day(newest->revision->date));
        table_add_number(table, experiment->revisions->len);
        if (has_failed)
            site_notes_add_tally(table, (Tally){"no run counts", TONE_BAD});
        else
            site_notes_add_tally(table,
                                 verdicts.text ? verdicts : site_notes_alarms(newest->notes));
    }
    document_add(document, BLOCK_HEADING, "Experiments");
    document_add_table(document, table);
    Block *block = document->blocks->pdata[document->blocks->len - 1];
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments) {
        block_link_cell(block, experiment_index, NAME, experiment->path);
        block_link_cell(block, experiment_index, NEWEST, site_newest_revision(experiment)->path);
    }
}

Document *site_index_page(const Site *site)
{
    Document *document = document_new(site->options->title);
    if (site->experiments->len) {
        add_experiments(document, site);
        add_alarms(document, site);
        add_movers(document, site);
    } else {
        document_add(document, BLOCK_PARAGRAPH, "There are no results yet.");
    }
    site_finish(document, site);
    return document;
}
