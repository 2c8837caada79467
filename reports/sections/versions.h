/* A patch's versions, and the difference between two of them, for people. */
#pragma once

#include "analysis/history/versions.h"
#include "reports/document/document.h"

/* For each metric and node, the contrasts if any, or else the newest MOST versions of each case. */
void versions_add(Document *document, const Versions *versions, guint most);
