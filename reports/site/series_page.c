#include "reports/site/series_page.h"

#include "base/text.h"
#include "reports/sections/link_titles.h"
#include "reports/sections/releases.h"
#include "reports/sections/trends.h"
#include "reports/site/blocks.h"
#include "reports/site/links.h"

/* This page is written again every night, and must not grow with each. */
enum { MOST_POINTS = 20 };

static void add_points(Document *document, const Trend *trend)
{
    gboolean has_commits = FALSE, has_subjects = FALSE, has_repeats = FALSE;
    guint first = trend->points->len - MIN(trend->points->len, MOST_POINTS);
    for (guint i = first; i < trend->points->len; i++) {
        const TrendPoint *point = trend_point(trend, i);
        has_commits |= point->variant->commit != NULL;
        has_subjects |= site_commit_subject(point->variant) != NULL;
        has_repeats |= point->runs > 1;
    }
    if (trend->is_of_releases && !has_commits)
        return;
    DisplayUnit unit = trends_unit(trend);
    Table *table = table_with_columns(WORDS(TITLE_REVISION, "date", site_value_title(trend)));
    const char *further[] = {has_repeats ? "runs" : NULL, has_commits ? TITLE_COMMIT : NULL,
                             has_subjects ? "subject" : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(further); i++)
        if (further[i])
            table_add_column(table, further[i]);
    for (guint i = trend->points->len; i-- > first;) {
        const TrendPoint *point = trend_point(trend, i);
        table_add_text(table, point->variant->revision->name);
        table_add_text(table, site_date(point->variant->revision->date));
        table_add_cell(table, display_value(unit, point->median).text, CELL_NUMBER);
        if (has_repeats)
            table_add_number(table, point->runs);
        if (has_commits)
            table_add_text(table, site_short_commit(point->variant));
        if (has_subjects)
            table_add_text(table, site_commit_subject(point->variant));
    }
    document_add(document, BLOCK_HEADING, "%s%s%s", first ? "Newest points" : "Points",
                 *unit.unit ? ", in " : "", unit.unit);
    document_add_table(document, table);
    if (first)
        document_add(document, BLOCK_NOTE, "The earlier ones are on the pages of their revisions.");
}

static const char *explain_dots(const Trend *trend)
{
    if (trend->is_chained)
        return "A dot is the one before it times the ratio that its night measured.";
    return trend->is_of_releases
               ? "A dot is the median of a release, and its bar the range of the runs."
               : "A dot is the median of a revision, and a solid line the level.";
}

Document *site_series_page(const Site *site, const SiteExperiment *experiment, const Trend *trend)
{
    g_autoptr(HistoryPart) alone = history_part_of(experiment->history, trend);
    g_autofree char *name = history_trend_name(alone, trend);
    Document *document = site_page_new(site, experiment, name);
    site_add_chart(document, site, trend, NULL, NULL);
    document_add(document, BLOCK_NOTE, "%s A dashed line marks a step, and a ring an alarm.",
                 explain_dots(trend));
    if (trend->is_of_releases)
        releases_add(document, alone, SERIES_ALL);
    else
        trends_add(document, alone, TRUE);
    add_points(document, trend);
    site_link_revisions(document, 0, experiment);
    site_finish(document, site);
    return document;
}
