/* The JSON and CSV forms of versions. Their names are a promise: add to them, but change none. */
#pragma once

#include "analysis/history/versions.h"
#include "reports/export/export.h"

json_t *versions_to_json(const Versions *versions);
json_t *versions_contrasts_to_json(const Versions *versions);

/* A row for each contrast if there are any, and otherwise for each version. */
Table *versions_to_records(const Versions *versions);

json_t *versions_summaries_to_json(const Versions *versions);
