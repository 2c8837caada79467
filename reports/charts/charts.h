/* The kinds of chart. Each adds to CHARTS as many as the study gives it data for. */
#pragma once

#include "reports/charts/ascii.h"
#include "reports/charts/changes.h"
#include "reports/charts/percentiles.h"
#include "reports/charts/runs.h"
#include "reports/charts/sweep.h"
#include "reports/charts/time.h"

/* Those that suit the data, for a report. */
void charts_add_suitable(GPtrArray *charts, const Study *study);
