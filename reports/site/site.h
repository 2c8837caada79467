/*
 * A whole database as a static site.
 *
 * A revision's page says what was known when that revision was the newest. It is dear to work out,
 * but no later night changes it, so it is kept for as long as its stamp holds. The pages of the
 * series change every night, and are made to be cheap.
 */
#pragma once

#include "reports/site/options.h"

/* EXPERIMENTS has the Results of each, with all its revisions, which may be put in another order.
 */
gboolean site_write(const char *path, const GPtrArray *experiments, const SiteOptions *options,
                    SiteCounts *counts, GError **error);
