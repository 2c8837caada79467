/* The page of one experiment: its history, and the way to each of its series and revisions. */
#pragma once

#include "reports/site/contents.h"

/* Its revisions must have their notes. */
Document *site_experiment_page(const Site *site, const SiteExperiment *experiment);
