/* What many cases say together. docs/method/statistics.md has the method. */
#pragma once

#include "analysis/study.h"

/* Of some comparisons of one panel and one candidate. Percentages that cannot be had are NaN. */
typedef struct {
    const Comparison *first;
    const Labels *labels; /* which pick them; NULL for all */
    guint cases;
    Percentages size;        /* the geometric mean of the changes, less the invalid ones */
    gboolean is_from_spread; /* single runs: the interval is from how the cases differ */
    guint verdicts[VERDICT_COUNT];
} Summary;

/*
 * A pair of revisions is summed up like one, from stand-ins: each has the later comparison's sides,
 * the verdict on the difference, and the earlier comparison as its `earlier`.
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

/* How much of the way that the cases' changes differ goes with a label. */
typedef struct {
    const char *key;
    guint values;
    double share; /* from 0 to 1, beyond chance and beyond the labels before it */
} Influence;

/* An Influence for each varying label, the greatest first. */
GArray *summary_influences(const GPtrArray *all);

/* A label whose values were not all run with each of KEY's, which then explains nothing; or NULL.
 */
const char *summary_find_tie(const GPtrArray *comparisons, const char *key);
