/* The first page of a site: the latest alarms, what moved lately, and the experiments. */
#pragma once

#include "reports/site/contents.h"

/* All revisions must have their notes. */
Document *site_index_page(const Site *site);
