/*
 * What the -l logs of one pgbench run add up to, in memory that does not grow with their length.
 * Each thread's file is added in turn.
 */
#pragma once

#include "importers/common/sink.h"

/* Latencies are counted in buckets 1/256 as wide as their value, so percentiles are within 0.2%. */
enum { LATENCY_BUCKET_BITS = 8, LATENCY_BUCKETS = 64 << LATENCY_BUCKET_BITS };

typedef struct {
    double count, latency_sum; /* of the transactions that succeeded; in microseconds */
} LogSecond;

typedef struct {
    gboolean is_aggregated;
    gboolean is_untimed; /* the lines have no times, and all count in second 0 */
    guint64 buckets[LATENCY_BUCKETS];
    guint64 latency_max;
    double failed, skipped, retries, retried, lag_sum;
    gboolean has_lag, has_retries, has_failures, has_skipped;

    gint64 first_second; /* in Unix time */
    GArray *seconds;     /* a LogSecond for each second from `first_second` on */
    gint64 start, end;   /* in microseconds: when the first transaction began, and the last ended */
    gint64 interval;     /* of an aggregated log, in seconds; 0 while unknown */
    gint64 last_shared;  /* the start of the last interval that every thread has written */
    /* The lines that were read, and how many transactions their numbers imply. */
    double rows, numbered;
} LatencyLog;

LatencyLog *latency_log_new(void);
void latency_log_free(gpointer log);

static inline guint latency_bucket(guint64 microseconds)
{
    int shift = 63 - LATENCY_BUCKET_BITS - __builtin_clzll(microseconds | 1 << LATENCY_BUCKET_BITS);
    return (shift << LATENCY_BUCKET_BITS) + (guint)(microseconds >> shift);
}

/* The totals of the second at TIME; NULL if that is absurdly far from the others. */
LogSecond *latency_log_second(LatencyLog *log, gint64 time);

/* Adds the figures and series that RUN does not have from pgbench's summary. */
gboolean latency_log_emit(const LatencyLog *log, Sink *sink, Run *run, GError **error);
