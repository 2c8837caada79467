/* "What else changed": the counters that moved. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/document/document.h"

/* Adds nothing if the runs have no counters. */
void explanation_add(Document *document, const Study *study);
