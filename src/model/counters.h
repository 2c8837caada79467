/* The names of what the harness counts around the steps. See docs/reference/counters.md. */
#pragma once

#include "model/results.h"

typedef enum {
    COUNTER_WAL_BYTES,
    COUNTER_WAL_RECORDS,
    COUNTER_WAL_FPI,
    COUNTER_CHECKPOINTS,
    COUNTER_READ,
    COUNTER_HIT,
    COUNTER_WRITTEN,
    COUNTER_DEAD,
    COUNTER_GROWTH,
    COUNTER_CONFLICTS,
    COUNTER_TEMP,
    COUNTER_CPU,
    COUNTERS
} Counter;

/* The name and unit of a Counter. */
typedef struct {
    const char *name, *unit;
    gboolean is_per_query; /* also recorded for each query of a suite */
} CounterName;

extern const CounterName counter_names[COUNTERS];

/* Whether the harness may record NAME for a node's timed steps, or for a query of a suite. */
gboolean counter_is_of_steps(const char *name);
gboolean counter_is_of_query(const char *name);

/* Whether some sample found a process of NODE busy, so that the run has figures for wait events. */
gboolean counter_has_waits(const Run *run, const char *node);

#define PEAK_MEMORY_METRIC "peak_memory"
#define PLANNING_TIME_METRIC "planning_time"
#define PER_TRANSACTION_SUFFIX "_per_transaction"
#define WAIT_EVENT_PREFIX "wait:"

/* Marks a node whose wait events were sampled: there, an event without a figure was not seen. */
#define WAIT_SAMPLES_METRIC "wait_samples"

/*
 * Only in runs of release 1.1.0, where a side could work while it waited for its turn: the CPU that
 * it used meanwhile.
 */
#define OUT_OF_TURN_METRIC "cpu_out_of_turn"
