/* Keeps each size metric of a revision in one unit, although pg_size_pretty() changes units. */
#pragma once

#include "store/db.h"

/* Converts the sizes in RUNS, of RESULTS, to the units that the stored revision has them in. */
void units_match_stored(Store *store, gint64 revision_id, Results *results, const GPtrArray *runs);
