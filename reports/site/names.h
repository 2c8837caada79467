/*
 * The names of a site's files. Each depends on nothing but what its page shows, so not even a hash
 * of private text is in it. None needs an escape in a link, and no two differ only in case.
 */
#pragma once

#include "analysis/history/trend.h"
#include "reports/site/scrub.h"

/* For an experiment or a revision. */
char *site_name_of(Scrubber *scrubber, const char *name);

char *site_name_of_series(Scrubber *scrubber, const Trend *trend);
