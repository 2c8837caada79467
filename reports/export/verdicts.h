/* The JSON and CSV forms of a study. Their names are a promise: add to them, but change none. */
#pragma once

#include "analysis/estimate/summary.h"
#include "reports/export/export.h"
#include "reports/redact/redact.h"

void verdicts_print_json(FILE *out, const Study *study);

/* The same, into an object that has other members too. */
void verdicts_print_members(JsonPrinter *printer, const Study *study);

/* A row for each comparison, with a column for each label. REDACTOR may be NULL. */
void verdicts_print_csv(FILE *out, const Study *study, Redactor *redactor);

json_t *export_summary(const Summary *summary);

/* The texts of the comparison's findings, each on one line with its hint. */
json_t *export_warnings(const Comparison *comparison);
