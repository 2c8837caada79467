/* The page of one revision: its commits, the alarms that it raised, and its report. */
#pragma once

#include "reports/site/contents.h"

/* For the revision at INDEX in EXPERIMENT, of which it reads no later one. Fills in NOTES. */
Document *site_revision_page(const Site *site, const SiteExperiment *experiment, guint index,
                             json_t *notes, GError **error);
