/* The JSON and CSV forms of a study. Their names are a promise: add to them, but change none. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/export/export.h"

json_t *verdicts_to_json(const Study *study);

/* A row for each comparison, with a column for each label. */
Table *verdicts_to_records(const Study *study);
