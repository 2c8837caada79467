/* How much of each patch the timed work executed. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

/* These divide the patches between them: those of which no line ran, and the rest. */
void reach_add_missed(Document *document, const Study *study, BlockKind kind);
void reach_add_executed(Document *document, const Study *study, BlockKind kind);

/* What a review has in place of the second. MEASURED names the workloads that it went on with. */
void reach_add_of_library(Document *document, const Study *study, GPtrArray *measured);
