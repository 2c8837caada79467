/* The workloads step: a suite of scripts, each of which is timed in a session of its own. */
#pragma once

#include "plan/steps/queries.h"
#include "plan/workload.h"

/* One workload, as it is to run. */
typedef struct {
    const Workload *workload;
    int size;
    gboolean is_resized; /* by a pick, so that its figure is told apart by LABEL_SIZE */
    int repeat;          /* 0 for the suite's */
} WorkloadTask;

typedef struct {
    QueriesOptions suite; /* its `patterns` are only those that name files on the disk */
    int scale;
    GPtrArray *tasks; /* WorkloadTask */
} WorkloadsOptions;

extern const Verb workloads_verb;
