/* median, percentile, geomean and stddev for users' queries, as aggregates and over windows. */
#pragma once

#include "store/db.h"

void aggregates_register(Store *store);
