/* What the words of a title, a metric's name or a unit say is measured. */
#pragma once

#include "model/better.h"

typedef enum {
    MEASURE_UNKNOWN,
    MEASURE_RATE,     /* something per unit of time, or a word for that: "rowsPerSec", "QPS" */
    MEASURE_TIME,     /* "latency", "load (s)", or a time per something: "ms/op" */
    MEASURE_DOUBTFUL, /* reads both ways, as "delete_rows_s" does: no unit and no direction */
} MeasureKind;

typedef struct {
    MeasureKind kind;
    Better better;         /* unstated for a rate that may count something bad */
    const char *time_unit; /* of a MEASURE_TIME, if the words give one; else NULL */
    gboolean ends_as_rate; /* "head_tps" does, and "tps_test" does not */
} Measure;

/*
 * The one rule for rates and times. Words may be joined by anything, camelCase included, and others
 * may stand around them: a side's name, or a condition such as "over 60 s".
 */
Measure measure_of(const char *text);
