/* What many cases say together. docs/method/statistics.md has the method. */
#pragma once

#include "analysis/study.h"

/*
 * Sums up some comparisons of one panel and one candidate. A percentage that cannot be worked out
 * is NaN.
 */
typedef struct {
    const Comparison *first;
    const Labels *labels; /* the labels that select the comparisons; NULL for all */
    guint cases;
    Percentages size;        /* the geometric mean of the changes, less the invalid ones */
    gboolean is_from_spread; /* single runs: the interval is from how the cases differ */
    guint verdicts[VERDICT_COUNT];
} Summary;

/*
 * To sum up the difference between two revisions, pass comparisons that each have the later
 * revision's sides, the verdict on the difference, and the earlier comparison as `earlier`.
 */
Summary summary_of(const GPtrArray *comparisons, const Labels *labels, Criteria criteria);

/* An array of Comparison for each candidate in PANEL. */
GPtrArray *summary_split_by_candidate(const Study *study, const Panel *panel);

/* The keys of the labels that differ among COMPARISONS, by name. */
GPtrArray *summary_varying_keys(const GPtrArray *comparisons);

/* A Summary for each value that KEY has among COMPARISONS, in their natural order. */
GArray *summary_by_label(const GPtrArray *comparisons, const char *key, Criteria criteria);

/* The Summary of all, and those by each label that varies. */
GArray *summary_whole_and_by_labels(const GPtrArray *comparisons, Criteria criteria);

/* How much of the variance among the cases' changes a label explains. */
typedef struct {
    const char *key;
    guint values;
    double share; /* from 0 to 1, beyond chance and beyond the labels before it */
} Influence;

/* An Influence for each varying label, the greatest first. */
GArray *summary_influences(const GPtrArray *all);

/*
 * A label that is confounded with KEY, because its values were not all run with each of KEY's; or
 * NULL. If there is one, KEY cannot be said to explain a change.
 */
const char *summary_find_tie(const GPtrArray *comparisons, const char *key);
