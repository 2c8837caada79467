/* The comparisons of a review, by workload. */
#pragma once

#include "analysis/study.h"

/* What one candidate did to one workload. Either comparison may be NULL, but not both. */
typedef struct {
    const char *name, *candidate;
    const Comparison *time;  /* its time or other deciding metric, at its usual size */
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
    OUTCOME_NO_CHANGE, /* no change was shown */
} OutcomeKind;

/* Whether REVISION was run by `review`. */
gboolean review_is(const Revision *revision);

/* The script in the middle of which RUN failed as a whole, as by a crash or a hang; or NULL. */
const char *review_fatal_workload(const Run *run);

/* The names of all such scripts of RUNS, each once. */
GPtrArray *review_fatal_workloads(const GPtrArray *runs);

/* Whether a patched server crashed in one of RUNS, or in the regression tests of REVISION. */
gboolean review_saw_crash(const Revision *revision, const GPtrArray *runs);

/* The WorkloadOutcomes of STUDY, by kind, and within each the largest change first. */
GPtrArray *review_outcomes(const Study *study);

OutcomeKind outcome_kind(const WorkloadOutcome *outcome);

/* The comparison that decides the kind of OUTCOME. */
const Comparison *outcome_evidence(const WorkloadOutcome *outcome);

/* 1 if the loss in time is shown to grow with the size, -1 if to shrink, and otherwise 0. */
int outcome_growth(const WorkloadOutcome *outcome);

/*
 * The change in percent, as the centre of the interval. With paired rounds that is steadier than
 * the ratio of the medians.
 */
double outcome_change(const Comparison *comparison);

/* The script at the size that COMPARISON timed; NULL for a workload that is an experiment. */
const char *outcome_script(const Comparison *comparison);
