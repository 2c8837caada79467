/* The Atom feed of a site, with an entry for each revision that raised alarms. */
#pragma once

#include "reports/site/contents.h"

/* All revisions must have their notes. */
void site_write_feed(GString *out, const Site *site);
