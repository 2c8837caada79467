/* One series from revision to revision, with its levels and its steps. */
#pragma once

#include "analysis/history/history.h"

/* Adds one for each suite of releases, and for each of the series that most need looking at. */
void trends_add_charts(GPtrArray *charts, const History *history);
