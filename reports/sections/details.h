/* Every run, as the mails list them. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/document/document.h"

/* For each case, a table with a row a run, then the medians and the changes. */
void details_add_runs(Document *document, const Study *study);

/* The runs that failed or were excluded, each with its reason. */
void details_add_left_out(Document *document, const Study *study);
