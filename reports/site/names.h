/*
 * The names of a site's files. Each depends on nothing but what its page is about, shows nothing
 * private, needs no escape in a link, and differs from the rest in more than case.
 */
#pragma once

#include "analysis/history/trend.h"
#include "reports/site/scrub.h"

/* For an experiment or a revision. */
char *site_name_of(Scrubber *scrubber, const char *name);

char *site_name_of_series(Scrubber *scrubber, const Trend *trend);
