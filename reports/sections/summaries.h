/* A study of many cases in few lines: means over the cases, and grids of them. */
#pragma once

#include "analysis/estimate/pivot.h"
#include "reports/document/document.h"

/* Whether STUDY has too many comparisons to be told of one by one. */
gboolean summaries_suit(const Study *study);

/* Fewer cases than this are better told one by one. */
enum { SUMMARY_LEAST_CASES = 6 };

/* The mean change in WHAT from AGAINST to WHO, and the labels behind it. */
char *summaries_describe(const GPtrArray *comparisons, const char *who, const char *what,
                         const char *against, Criteria criteria);

/* The same for each pair of a panel and a candidate. */
void summaries_add_sentences(Document *document, const Study *study);

/* For many cases of one metric and candidate, the label that explains most; or else NULL. */
char *summaries_explain_whole(const Study *study);

/*
 * A table of mean changes, with a row for each candidate. A lone candidate gets a row for all
 * cases, and one for each value of the labels that explain much. If no label gets rows, notes name
 * those that explain most, for up to MOST_EXPLAINED candidates.
 */
void summaries_add_table(Document *document, const Study *study, const Panel *panel,
                         guint most_rows, guint most_explained);

void summaries_add_pivot(Document *document, const Study *study, const Panel *panel,
                         PivotRoom room);

/* A cell's change and its mark, as "-4.1!"; and the key to all such cells of PIVOT. */
const char *summaries_cell_text(const Summary *cell);
char *summaries_explain_cells(const Pivot *pivot);

/* The values of the KEYS in PLACE, with spaces between. */
const char *summaries_place_text(const GPtrArray *keys, const Labels *place);
