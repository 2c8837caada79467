/* Many experiments at once: which of their series have ended up slower or faster. */
#pragma once

#include "analysis/history/history.h"
#include "reports/document/document.h"

/* The columns of its tables, in order. */
enum {
    OVERVIEW_EXPERIMENT,
    OVERVIEW_SERIES,
    OVERVIEW_CHANGE,
    OVERVIEW_PLACE,
    OVERVIEW_DATE,
    OVERVIEW_COMMITS
};

/* HISTORIES have had their steps found. SINCE is the date that their views start on, or NULL. */
void overview_add(Document *document, const GPtrArray *histories, const char *since,
                  gboolean is_full);

/* What its tables call TREND. Interned. */
const char *overview_series_name(const History *history, const Trend *trend);
