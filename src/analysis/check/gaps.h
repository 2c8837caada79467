/* Finds the cases that have runs but no verdict, so that a gate does not pass on them. */
#pragma once

#include "analysis/study.h"

/* Whether a gate looks at METRIC: it was asked for by name or, if none was, it is primary. */
gboolean gaps_watches(const StudyOptions *options, const Metric *metric);

/* Whether a gate looks at COMPARISON: its metric is watched, and it is not of the control. */
gboolean gaps_counts(const Study *study, const Comparison *comparison);

/* Whether VERDICT could be a regression, since nobody has said which way METRIC is better. */
gboolean gaps_lacks_direction(const Metric *metric, Verdict verdict);

#define GAPS_DIRECTION_HINT "Say which with --better higher, lower or neither."

/* "TPS on publisher with clients=4". */
const char *gaps_title(const Subject *subject);

/* Fails, with the causes and what would settle them, unless all that is watched was judged. */
gboolean gaps_check(const Study *study, GError **error);

/*
 * A note on the planned cases that have no runs, or NULL. Without it, "no regression in 2 of 2"
 * would hide a shard that never came back.
 */
char *gaps_missing_cases(const Study *study);
