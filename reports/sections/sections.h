/* The sections of a report on one study. Each may add nothing. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

void background_add_source(Document *document, const Study *study);
void background_add_machines(Document *document, const Study *study);
void background_add_setup(Document *document, const Study *study);
void background_add_workload(Document *document, const Study *study);

/* The author's own words under the revision's fact KEY. */
void background_add_words(Document *document, const Study *study, const char *key);

/* For each case, a table with a row a run, then the medians and the changes. */
void details_add_runs(Document *document, const Study *study);

/* The runs that failed or were excluded, each with its reason. */
void details_add_left_out(Document *document, const Study *study);

/* The counters that moved. */
void explanation_add(Document *document, const Study *study);

/* Both plans of the few queries whose plans changed, and whose times changed most. */
void queries_add_changed_plans(Document *document, const Study *study);

/*
 * The effects of a matrix's settings. Unless ALL are wanted, pairs of settings with no effect are
 * left out.
 */
void effects_add_tables(Document *document, const Study *study, const Panel *panel, gboolean all);

/* If ONE is of two settings together, a space and a sentence on what each does alone. */
void effects_append_sentence(GString *text, const Study *study, const Comparison *one);
