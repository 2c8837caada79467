#include "reports/site/blocks.h"

#include "base/date.h"
#include "base/text.h"
#include "reports/charts/trend_svg.h"
#include "reports/document/keyed_table.h"
#include "reports/sections/steps.h"
#include "reports/sections/trends.h"
#include "reports/site/links.h"

#include <math.h>

enum { MOST_CHARTS = 6, MOST_NAMED_POINTS = 8 };

Document *site_page_new(const Site *site, const SiteExperiment *experiment, const char *title)
{
    Document *document = document_new(title);
    document_add_to_trail(document, site->options->title, SITE_INDEX);
    if (experiment)
        document_add_to_trail(document, experiment->name, experiment->path);
    return document;
}

void site_append(Document *document, Document *part)
{
    if (part->title)
        document_add(document, BLOCK_HEADING, "%s", part->title);
    gsize count;
    g_autofree gpointer *blocks = g_ptr_array_steal(part->blocks, &count);
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(document->blocks, blocks[i]);
}

const char *site_date(const char *date)
{
    char text[sizeof "2025-07-09 17:39"];
    g_strlcpy(text, date, sizeof text);
    return text_intern_string(g_strdelimit(text, "T", ' '));
}

const char *site_value_title(const Trend *trend)
{
    return trend->is_chained ? "chained" : "median";
}

static const char *label_by_name(const Revision *revision, gconstpointer site)
{
    /*
     * A long label has its middle cut out, so a name that is a timestamp is written as a short
     * date. The second revision of one moment has a number after the timestamp.
     */
    const char *date =
        text_after(revision->name, revision->date) ? revision->date : date_parse(revision->name);
    return date ? site_date(date) : scrub_text(((const Site *)site)->scrubber, revision->name);
}

static const char *label_by_day(const Revision *revision, gconstpointer site G_GNUC_UNUSED)
{
    return date_day(revision->date);
}

/* Whether the axis shows days in place of names. That takes many points, from more than one day. */
static gboolean goes_by_day(const Trend *trend)
{
    if (trend->is_of_releases || trend->points->len <= MOST_NAMED_POINTS)
        return FALSE;
    return date_day(trend_point(trend, 0)->variant->revision->date) !=
           date_day(trend_point(trend, trend->points->len - 1)->variant->revision->date);
}

void site_add_chart(Document *document, const Site *site, const Trend *trend, const char *name,
                    const char *path)
{
    const Metric *metric = trend->subject.metric;
    const char *unit = trends_unit(trend).unit, *shown = name ? name : metric_title(metric);
    Block *caption = document_add(document, BLOCK_PARAGRAPH, "%s%s%s (%s):", shown,
                                  *unit ? ", in " : "", unit, display_direction(metric));
    if (path)
        block_link_phrase(caption, shown, path);
    Block *chart = document_add(document, BLOCK_CHART, "Chart of %s", shown);
    chart->is_fluid = TRUE;
    chart->svg = trend_svg_draw(trend, goes_by_day(trend) ? label_by_day : label_by_name, site);
}

void site_add_charts(Document *document, const Site *site, const SiteExperiment *experiment,
                     const History *history, const GPtrArray *trends)
{
    for (guint i = 0; i < MIN(trends->len, MOST_CHARTS); i++) {
        const Trend *trend = trends->pdata[i];
        g_autofree char *name = history_trend_name(history, trend);
        site_add_chart(document, site, trend, name, site_series_path(experiment, trend));
    }
}

/* Unlike a report's grids, these tables mean little unless a whole row is in view. */
void site_finish(Document *document, const Site *site)
{
    ARRAY_FOREACH(Block, block, document->blocks)
        block->folds = TRUE;
    scrub_document(site->scrubber, document);
}

/* A release is set against the one before it, and a night against the level before it. */
static void add_outcome(Table *table, const History *history, const Trend *trend)
{
    guint last = trend->points->len - 1;
    double change = trend->is_current ? trend->newest.size.change : NAN;
    if (trend->is_of_releases)
        change = trend_change(trend, MAX(last, 1) - 1, last, history->options.criteria).change;
    table_add_cell(table, display_change_in(trend->subject.metric, change).text, CELL_NUMBER);
    if (!trend->is_current)
        table_add_text(table, "ended");
    else if (!history_watches(history, trend) || !verdict_is_change(trend->newest.verdict))
        table_add_text(table, NULL);
    else if (trend->newest.note)
        table_add_text(table, "accepted");
    else
        table_add_text(table, verdict_name(trend->newest.verdict))->tone =
            display_tone(trend->newest.verdict);
}

void site_add_series_table(Document *document, const SiteExperiment *experiment,
                           const History *history, const GPtrArray *trends)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    ARRAY_FOREACH(const Trend, trend, trends)
        g_ptr_array_add(identities, (gpointer)trend->identity);
    /* The columns are those that tell all the series apart. A lone one has its metric to link. */
    g_ptr_array_add(identities, (gpointer)(history->trends->len == 1
                                               ? labels_with(history->shared, "metric", NULL)
                                               : history->shared));
    const char *value = site_value_title(trends->pdata[0]);
    KeyedTable keyed = keyed_table_start(identities, experiment->has_series
                                                         ? WORDS("trend", value, "change", "alarm")
                                                         : WORDS(value, "runs"));
    Table *table = keyed.table;
    guint labels = keyed.keys->len;
    ARRAY_FOREACH(const Trend, trend, trends) {
        const TrendPoint *point = trend_point(trend, trend->points->len - 1);
        DisplayUnit unit = trends_unit(trend);
        g_autofree char *line = trends_sparkline(trend);
        g_autofree char *median = g_strjoin(
            *unit.unit ? " " : "", display_value(unit, point->median).text, unit.unit, NULL);
        keyed_table_add_labels(table, keyed.keys, identities->pdata[trend_index]);
        if (experiment->has_series)
            table_add_text(table, line);
        table_add_cell(table, median, CELL_NUMBER);
        if (experiment->has_series)
            add_outcome(table, history, trend);
        else
            table_add_number(table, point->runs);
    }
    keyed_table_finish(&keyed, document);
    Block *block = document->blocks->pdata[document->blocks->len - 1];
    ARRAY_FOREACH(const Trend, trend, trends)
        block_link_cell(block, trend_index, site_naming_column(table, trend_index, labels),
                        site_series_path(experiment, trend));
}
