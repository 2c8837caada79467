/* The page of one series: its chart, its steps and its points. */
#pragma once

#include "reports/site/contents.h"

Document *site_series_page(const Site *site, const SiteExperiment *experiment, const Trend *trend);
