/* What several kinds of page in a site have. */
#pragma once

#include "reports/site/contents.h"

/* Starts a page with links to the pages above it: the index, and EXPERIMENT unless that is NULL. */
Document *site_page_new(const Site *site, const SiteExperiment *experiment, const char *title);

/* Moves the blocks of PART to the end of DOCUMENT, under any title that it has. */
void site_append(Document *document, Document *part);

/* The chart of TREND, under a line that gives its unit. A NAME comes first, with a link to any
 * PATH. */
void site_add_chart(Document *document, const Site *site, const Trend *trend, const char *name,
                    const char *path);

/* The charts of the first few TRENDS, which are HISTORY's. */
void site_add_charts(Document *document, const Site *site, const SiteExperiment *experiment,
                     const History *history, const GPtrArray *trends);

/* A row for each of TRENDS, which are HISTORY's, with its last point. */
void site_add_series_table(Document *document, const SiteExperiment *experiment,
                           const History *history, const GPtrArray *trends);

/* The last step for any part of a page that is no report. Nothing private is left in it. */
void site_finish(Document *document, const Site *site);

/* "2025-07-09" or "2025-07-09 17:39" */
const char *site_date(const char *date);

/*
 * The title for a column of TREND's values. A watch's are products of ratios, not measured medians.
 */
const char *site_value_title(const Trend *trend);
