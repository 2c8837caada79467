/* The parts of a report that say what was measured, on what, and how. Each may add nothing. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/document/document.h"

void background_add_source(Document *document, const Study *study);
void background_add_machines(Document *document, const Study *study);
void background_add_setup(Document *document, const Study *study);
void background_add_workload(Document *document, const Study *study);

/* The author's own words under the revision's fact KEY, as paragraphs and bullets. */
void background_add_words(Document *document, const Study *study, const char *key);
