/* The numbered notes under a table of verdicts. Rows with the same note share its number. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

typedef struct Footnotes Footnotes;

/* For a table of the Comparisons in ROWS. If it IS_TO_POST, advice to the author is left out. */
Footnotes *footnotes_new(const Study *study, const GPtrArray *rows, gboolean is_to_post);
void footnotes_free(Footnotes *footnotes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Footnotes, footnotes_free)

/* Appends to CELL the numbers of the notes on ROW, as in " (1,3)". */
void footnotes_mark(Footnotes *footnotes, const Comparison *row, GString *cell);

/* Adds the notes that were marked. */
void footnotes_add(Document *document, const Footnotes *footnotes);
