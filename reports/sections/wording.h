/* Says in words which comparisons a sentence is about: "with 3 and 30 pairs, on both nodes". */
#pragma once

#include "analysis/study.h"

/*
 * Describes SOME of ALL, the comparisons of one metric and some candidates. The phrase starts with
 * a space unless it is empty.
 */
char *wording_describe(const Study *study, const GPtrArray *some, const GPtrArray *all);

/* The same for one comparison: " on node1 with 1 pair". */
char *wording_describe_one(const Study *study, const Comparison *one, const GPtrArray *all);

/* "2 regression, 6 without a verdict", from the number of comparisons that have each Verdict. */
char *wording_count_verdicts(const guint counts[VERDICT_COUNT]);

/* A side as the subject or the object of a sentence. */
const char *wording_side(const Study *study, const char *side);
