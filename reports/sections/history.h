/* A history for people: the versions of a patch, and then its series if they are worth showing. */
#pragma once

#include "analysis/history/history.h"
#include "analysis/history/versions.h"
#include "reports/sections/releases.h"

typedef struct {
    gboolean lists_all_versions; /* otherwise only the newest dozen */
    SeriesListing series;
} HistoryStyle;

/* HISTORY is NULL if only the versions are wanted. */
void history_section_add(Document *document, const History *history, const Versions *versions,
                         HistoryStyle style);
