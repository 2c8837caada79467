/* The timed rounds of a review. */
#pragma once

#include "schedule/execution.h"

typedef struct {
    GPtrArray *names; /* of the workloads to time, besides those whose counts moved */
    double seconds;   /* for their rounds, though the least number is run in any case */
    int most_rounds;
    gboolean adds_rounds; /* to a review that was over when it was resumed */
} TimingRequest;

/*
 * Times the workloads, and then tries the largest loss at other sizes. Runs only what is not
 * stored.
 */
gboolean review_times_run(Execution *execution, TimingRequest request, GError **error);
