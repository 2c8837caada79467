/* The JSON and CSV forms of trends. Their names are a promise: add to them, but change none. */
#pragma once

#include "analysis/history/history.h"
#include "reports/export/export.h"

/* HISTORIES is an array of History in all of these. */
json_t *trends_to_json(const GPtrArray *histories);
json_t *trends_suites_to_json(const GPtrArray *histories);

/* A row for each point, with the step or the verdict that it has. */
Table *trends_to_records(const GPtrArray *histories);
