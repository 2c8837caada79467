/* Sections know nothing of a site. This links the names in what they wrote to the site's pages. */
#pragma once

#include "reports/site/contents.h"

/*
 * For the blocks from FIRST on: revisions and commits in their columns, and a revision that starts
 * a bullet.
 */
void site_link_revisions(Document *document, guint first, const SiteExperiment *experiment);

/* Likewise, the rows that start with what tells apart the series of HISTORY. */
void site_link_series(Document *document, guint first, const SiteExperiment *experiment,
                      const History *history);

/* The rows of overview_add(), which was given VIEWS. */
void site_link_overview(Document *document, const Site *site, const GPtrArray *views);

/* The cell of ROW that best stands for it: the last of its leading labels that it has. */
guint site_naming_column(const Table *table, guint row, guint label_count);
