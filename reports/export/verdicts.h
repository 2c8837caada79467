/* The JSON and CSV forms of a study. Their names are a promise: add to them, but change none. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/export/export.h"

json_t *verdicts_to_json(const Study *study);

/* A row for each comparison, with a column for each label. */
Table *verdicts_to_records(const Study *study);

/* Appends to LIST the summary of COMPARISONS, and one for each value of each label. */
void export_add_summaries(json_t *list, const GPtrArray *comparisons, Criteria criteria);

/* Each with its advice, on one line. */
json_t *export_warnings(const Comparison *comparison);
