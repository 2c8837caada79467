/* The results in a few sentences, the largest first. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

/*
 * What must be read before any figure: a patch that was not executed, invalid comparisons, and
 * sides that only failed or are one build.
 */
void highlights_add_opening(Document *document, const Study *study, BlockKind kind);

/* Whether highlights_add_opening() already tells of findings like FINDING. */
gboolean highlights_open_with(const Finding *finding);

/* For a mail: the opening and the results in MOST bullets. STEPS is as in ReportStyle. */
void highlights_add_for_mail(Document *document, const Study *study, const GPtrArray *steps,
                             guint most);

/* For the author: every result, with advice on those that are open. */
void highlights_add_all(Document *document, const Study *study);
