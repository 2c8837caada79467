/* A suite is a step that times many members on one server: queries, or workloads. */
#pragma once

#include "model/labels.h"

#define LABEL_QUERY "query"

/* This label also tells the cases of several files apart, by the name of their experiment. */
#define LABEL_WORKLOAD "workload"

/* A workload has this label only if it ran at another size than its default. */
#define LABEL_SIZE "size"

/*
 * The label among PART_LABELS that names a query or a workload. Its key is NULL if there is none.
 */
Label suite_member(const Labels *part_labels);

/* How to run a workload, as an item of a RoundSpan's list: NAME, NAME@SIZE, NAME*REPEAT or both. */
typedef struct {
    const char *name; /* interned */
    int size, repeat; /* 0 for the usual one */
} WorkloadPick;

WorkloadPick workload_pick_parse(const char *item);

/* Interned. */
const char *workload_pick_text(WorkloadPick pick);
