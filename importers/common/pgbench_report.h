/* What one pgbench run printed, and what that says of the run. */
#pragma once

#include "importers/common/sink.h"

typedef enum {
    FIELD_TPS,
    FIELD_TPS_WITH_CONNECTIONS,
    FIELD_LATENCY,
    FIELD_LATENCY_STDDEV,
    FIELD_SCHEDULE_LAG,
    FIELD_CONNECTION_TIME,
    FIELD_PROCESSED,
    FIELD_FAILED,
    FIELD_RETRIED,
    FIELD_RETRIES,
    FIELD_SKIPPED,
    FIELD_LATE,
    FIELD_COUNT
} PgbenchField;

typedef struct {
    double value;
    int line; /* 0 if it was not printed */
} Printed;

typedef struct {
    const char *name;
    Printed latency;
} PgbenchStatement;

typedef struct {
    int line;
    const char *server_version; /* from the banner */
    const Labels *parameters;
    const char *scripts; /* each with its weight, when there are several */
    const char *prefix;  /* the words before a tps line that has no summary */
    Printed fields[FIELD_COUNT];
    double transactions_wanted;
    struct {
        double pending;                    /* the transactions of the block that is being read */
        double transactions, milliseconds; /* of the blocks that have given their latency */
    } of_scripts;
    GArray *tps_series, *latency_series; /* Point */
    GArray *statements;                  /* PgbenchStatement */
    const char *abort_message;
    gboolean has_error_output;
    GArray *own_turns; /* Turn, if pgbench was frozen between turns; else NULL */
    /* If pgbench was started anew for each turn: the last turn covered, and how many there are. */
    int turn, turns;
} PgbenchReport;

PgbenchReport *pgbench_report_new(int line);
void pgbench_report_free(gpointer report);

gboolean pgbench_report_has_tps(const PgbenchReport *report);

/* Whether any line of the summary has been seen. */
gboolean pgbench_report_has_summary(const PgbenchReport *report);

/* Makes the times of the series count from the run's start, if --progress-timestamp gave them. */
void pgbench_report_start_series_at_zero(PgbenchReport *report);

/* Makes the report a run: a failed one, if it was aborted or never finished. */
gboolean pgbench_report_emit(PgbenchReport *report, Sink *sink, GError **error);
