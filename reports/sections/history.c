#include "reports/sections/history.h"

#include "reports/sections/releases.h"
#include "reports/sections/trends.h"
#include "reports/sections/versions.h"

enum { USUAL_VERSIONS = 12, LEAST_POINTS_FOR_TRENDS = 6 };

/*
 * The few versions of a patch are not shown as series, since their sparklines would only distract.
 */
static gboolean shows_trends(const History *history, const Versions *versions)
{
    ARRAY_FOREACH(const Trend, trend, history->trends)
        if (versions->lines->len == 0 || trend->is_chained ||
            trend->points->len >= LEAST_POINTS_FOR_TRENDS)
            return TRUE;
    return FALSE;
}

void history_section_add(Document *document, const History *history, const Versions *versions,
                         HistoryStyle style)
{
    /* The series of a watch already show each night's change. */
    if (!history || !history_is_of_watch(history))
        versions_add(document, versions, style.lists_all_versions ? G_MAXUINT : USUAL_VERSIONS);
    if (history && history->is_of_releases)
        releases_add(document, history, style.series);
    else if (history && shows_trends(history, versions))
        trends_add(document, history, style.series == SERIES_ALL);
}
