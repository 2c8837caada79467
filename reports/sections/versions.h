/* A patch's versions, and the difference between two of them, for people and for programs. */
#pragma once

#include "analysis/history/versions.h"
#include "base/json.h"
#include "reports/document/document.h"

/* For each metric and node, the contrasts if any, or else the newest MOST versions of each case. */
void versions_add(Document *document, const Versions *versions, guint most);

json_t *versions_to_json(const Versions *versions);
json_t *versions_contrasts_to_json(const Versions *versions);

/* A row for each contrast if there are any, and otherwise for each version. */
Table *versions_to_records(const Versions *versions);
