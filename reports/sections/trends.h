/* A history's trends, for people and for programs. */
#pragma once

#include "analysis/history/history.h"
#include "base/json.h"
#include "reports/document/document.h"
#include "reports/document/figures.h"

/* The series with their sparklines, the steps, and what the newest revision shows. */
void trends_add(Document *document, const History *history);

/* Adds to CHARTS one for each of the series that most need looking at. */
void trends_add_charts(GPtrArray *charts, const History *history);

json_t *trends_to_json(const History *history);

/* A row for each point, with the step or the verdict that it has. */
Table *trends_to_records(const History *history);

/* "TPS of head on node1 with clients=4", as far as that tells TREND from the others. */
const char *trends_name(const History *history, const Trend *trend);

DisplayUnit trends_unit(const Trend *trend);
