#include "reports/site/site.h"

#include "base/text.h"
#include "reports/document/html.h"
#include "reports/site/experiment_page.h"
#include "reports/site/feed.h"
#include "reports/site/folder.h"
#include "reports/site/index_page.h"
#include "reports/site/revision_page.h"
#include "reports/site/series_page.h"
#include "reports/site/stamps.h"

typedef struct {
    const Site *site;
    SiteFolder *folder;
    GString *text; /* of the file at hand */
} Writer;

/* This is global because a PublishListener's callbacks take no pointer to the caller's data. */
static struct {
    guint count;
    const char *first;
} missing_charts;

G_GNUC_PRINTF(1, 2) static void note_missing_chart(const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    if (missing_charts.count++ == 0)
        missing_charts.first = text_intern_string(message);
}

static gboolean needs_page(const Writer *writer, const char *path, const char *stamp)
{
    scrubber_start_page(writer->site->scrubber);
    return !stamp || !site_folder_has(writer->folder, path, stamp);
}

/* Takes PAGE over, which is NULL after an error. */
static gboolean put_page(const Writer *writer, const char *path, Document *page, const char *stamp,
                         json_t *notes, GError **error)
{
    g_autoptr(Document) document = page;
    if (!document)
        return FALSE;
    html_write_in_site(g_string_truncate(writer->text, 0), document, path);
    return site_folder_put(writer->folder, path, writer->text, stamp, notes, error);
}

/* A page that lacks a chart gets no stamp, so that the next write tries again. */
static gboolean write_revision(const Writer *writer, const SiteExperiment *experiment, guint index,
                               GError **error)
{
    const SiteRevision *page = experiment->revisions->pdata[index];
    g_autofree char *progress = g_strdup_printf("%s: revision %u of %u", experiment->name,
                                                index + 1, experiment->revisions->len);
    writer->site->options->progress(progress);
    g_autoptr(json_t) notes = json_object();
    guint missing = missing_charts.count;
    Document *document = site_revision_page(writer->site, experiment, index, notes, error);
    return put_page(writer, page->path, document,
                    missing == missing_charts.count ? page->stamp : NULL, notes, error);
}

static gboolean write_experiment(const Writer *writer, const SiteExperiment *experiment,
                                 GError **error)
{
    const Site *site = writer->site;
    ARRAY_FOREACH(SiteRevision, page, experiment->revisions) {
        if (needs_page(writer, page->path, page->stamp) &&
            !write_revision(writer, experiment, page_index, error))
            return FALSE;
        page->notes = site_folder_notes(writer->folder, page->path);
    }
    ARRAY_FOREACH(const Trend, trend, experiment->has_series ? experiment->history->trends : NULL) {
        const char *path = site_series_path(experiment, trend);
        if (needs_page(writer, path, experiment->stamp) &&
            !put_page(writer, path, site_series_page(site, experiment, trend), experiment->stamp,
                      NULL, error))
            return FALSE;
    }
    return !needs_page(writer, experiment->path, experiment->stamp) ||
           put_page(writer, experiment->path, site_experiment_page(site, experiment),
                    experiment->stamp, NULL, error);
}

static gboolean write_shared(const Writer *writer, const char *path, char *(*make)(void),
                             GError **error)
{
    g_autofree char *text = make();
    return site_folder_put(writer->folder, path, g_string_assign(writer->text, text), NULL, NULL,
                           error);
}

static gboolean write_top(const Writer *writer, GError **error)
{
    scrubber_start_page(writer->site->scrubber);
    site_write_feed(g_string_truncate(writer->text, 0), writer->site);
    if (!site_folder_put(writer->folder, HTML_FEED_PATH, writer->text, NULL, NULL, error))
        return FALSE;
    scrubber_start_page(writer->site->scrubber);
    return put_page(writer, SITE_INDEX, site_index_page(writer->site), NULL, NULL, error);
}

gboolean site_write(const char *path, const GPtrArray *experiments, const SiteOptions *options,
                    SiteCounts *counts, GError **error)
{
    static const PublishListener listener = {.warn = note_missing_chart};
    missing_charts.count = 0;
    g_autoptr(Site) site = site_new(experiments, options, &listener);
    site_stamp(site);
    g_autoptr(GPtrArray) paths = site_paths(site);
    g_autoptr(SiteFolder) folder = site_folder_open(path, paths, error);
    g_autoptr(GString) text = g_string_new(NULL);
    Writer writer = {.site = site, .folder = folder, .text = text};
    if (!folder || !write_shared(&writer, HTML_STYLE_PATH, html_style, error) ||
        !write_shared(&writer, HTML_SCRIPT_PATH, html_script, error))
        return FALSE;
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments)
        if (!write_experiment(&writer, experiment, error))
            return FALSE;
    if (missing_charts.count)
        options->warn("%s", missing_charts.first);
    return write_top(&writer, error) && site_folder_finish(folder, counts, error);
}
