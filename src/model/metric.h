/* What is measured: its name, its unit, and which way is better. */
#pragma once

#include "model/better.h"

typedef struct {
    const char *name;
    const char *unit; /* "ms" for every duration; "" if unknown */
    Better better;
    gboolean primary;  /* shown, and looked at by --fail-on, without being asked for */
    const char *title; /* the author's, for sentences and captions; or NULL */
} Metric;

/*
 * The metric that a user called NAME, with UNIT, which may be NULL. Durations come out in ms:
 * multiply their values by *SCALE. Only times and rates get a direction; see measure.h.
 */
Metric metric_from_user(const char *name, const char *unit, double *scale);

/*
 * METRIC's direction, corrected for a rate that releases up to 1.1.0 stored as a duration, such as
 * "tps" or "rows_per" in ms. The changes in such a metric are right, though its unit is not.
 */
Better metric_true_direction(const Metric *metric);

/* Whether NAME is a word that can only be a metric, such as "tps" or "latency". */
gboolean metric_is_well_known(const char *name);

gboolean metric_is_duration(const Metric *metric);
gboolean metric_is_rate(const Metric *metric);

/* Whether METRIC is measured with a timer: it is a duration in any unit, or a rate. */
gboolean metric_is_timed(const Metric *metric);

/* The name in a sentence: "TPS", "apply_time". */
const char *metric_title(const Metric *metric);
