/* A history's trends, for people. */
#pragma once

#include "analysis/history/history.h"
#include "reports/document/document.h"
#include "reports/document/figures.h"

/* The series with their sparklines, the steps, and what the newest revision shows. */
void trends_add(Document *document, const History *history, gboolean is_full);

/* "TPS of head on node1 with clients=4", as far as that tells TREND from the others. */
char *trends_name(const History *history, const Trend *trend);

DisplayUnit trends_unit(const Trend *trend);
