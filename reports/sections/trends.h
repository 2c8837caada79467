/* A history's trends, for people. */
#pragma once

#include "analysis/history/history.h"
#include "reports/document/document.h"
#include "reports/document/figures.h"

/* The series with their sparklines, the steps, and what the newest revision shows. */
void trends_add(Document *document, const History *history, gboolean is_full);

DisplayUnit trends_unit(const Trend *trend);

/* Parts of trends_add(), which a series of releases has too. */
void trends_add_opening(Document *document, const History *history);
void trends_add_newest(Document *document, const History *history);
char *trends_sparkline(const Trend *trend);
