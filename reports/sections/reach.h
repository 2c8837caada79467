/* How much of each patch the timed work executed. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

/* The first tells of the patches of which no line ran, and the second of all the others. */
void reach_add_missed(Document *document, const Study *study, BlockKind kind);
void reach_add_executed(Document *document, const Study *study, BlockKind kind);

/*
 * A review uses this in place of reach_add_executed(). MEASURED names the workloads that it chose
 * to time.
 */
void reach_add_of_library(Document *document, const Study *study, GPtrArray *measured);
