/* The comparisons of a review, by workload. */
#pragma once

#include "analysis/study.h"

/* What one candidate did to one workload. Either comparison may be NULL, but not both. */
typedef struct {
    const char *name, *candidate;
    const Comparison *time;  /* or whatever else it is judged by, at its own size */
    const Comparison *count; /* of instructions */
    GPtrArray *resized;      /* the Comparisons of its time at other sizes, the smallest first */
} WorkloadOutcome;

typedef enum {
    OUTCOME_INVALID,
    OUTCOME_SLOWER,
    OUTCOME_COSTLIER, /* in instructions, while the clock shows no change */
    OUTCOME_FASTER,
    OUTCOME_CHEAPER,
    OUTCOME_SUSPECT,
    OUTCOME_NO_CHANGE, /* none is shown */
} OutcomeKind;

/* Whether REVISION was run by `review`. */
gboolean review_is(const Revision *revision);

/* Whether a patched server crashed while it was traced or counted, or in the regression tests. */
gboolean review_saw_crash(const Study *study);

/* The WorkloadOutcomes of STUDY, by kind, and within each the largest change first. */
GPtrArray *review_outcomes(const Study *study);

OutcomeKind outcome_kind(const WorkloadOutcome *outcome);

/* The comparison that its kind is told by. */
const Comparison *outcome_evidence(const WorkloadOutcome *outcome);

/* 1 if its loss in time is shown to be larger at its largest size than at its smallest; 0 or -1. */
int outcome_growth(const WorkloadOutcome *outcome);

/* In percent: the centre of its interval, which pairing makes steadier than a ratio of medians. */
double outcome_change(const Comparison *comparison);

/* Its script, as COMPARISON ran it; NULL for a workload that is an experiment. */
const char *outcome_script(const Comparison *comparison);
