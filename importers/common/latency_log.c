#include "importers/common/latency_log.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/latencies.h"

#include <math.h>

/*
 * A log is taken to be sampled if it has less than this share of the transactions that its numbers
 * imply.
 */
#define LEAST_LOGGED_SHARE 0.98

LatencyLog *latency_log_new(void)
{
    LatencyLog *log = g_new0(LatencyLog, 1);
    log->seconds = g_array_new(FALSE, TRUE, sizeof(LogSecond));
    log->start = log->last_shared = G_MAXINT64;
    return log;
}

void latency_log_free(gpointer data)
{
    g_array_unref(((LatencyLog *)data)->seconds);
    g_free(data);
}

LogSecond *latency_log_second(LatencyLog *log, gint64 time)
{
    if (log->seconds->len == 0)
        log->first_second = time;
    gint64 offset = time - log->first_second;
    if (offset >= LIMIT_LOG_SECONDS || log->seconds->len - offset > LIMIT_LOG_SECONDS)
        return NULL;
    if (offset < 0) {
        g_autofree LogSecond *zeros = g_new0(LogSecond, -offset);
        g_array_prepend_vals(log->seconds, zeros, (guint)-offset);
        log->first_second = time;
        offset = 0;
    }
    if (offset >= log->seconds->len)
        g_array_set_size(log->seconds, (guint)offset + 1);
    return &g_array_index(log->seconds, LogSecond, offset);
}

/* In ms: the middle of the bucket that holds the value at FRACTION. */
static double percentile(const LatencyLog *log, double count, double fraction)
{
    double rank = fmax(ceil(fraction * count), 1), seen = (double)log->buckets[0];
    guint bucket = 0;
    while (bucket + 1 < LATENCY_BUCKETS && seen < rank)
        seen += (double)log->buckets[++bucket];
    int shift = MAX((int)(bucket >> LATENCY_BUCKET_BITS) - 1, 0);
    double low = ldexp(bucket - ((guint)shift << LATENCY_BUCKET_BITS), shift);
    return fmin(low + (ldexp(1, shift) - 1) / 2, (double)log->latency_max) / 1000;
}

static void keep_distribution(const LatencyLog *log, Sink *sink, Run *run, double count)
{
    static const double percentiles[] = {LATENCY_PERCENTILES};
    const Labels *facts = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(percentiles); i++)
        facts = labels_with(facts, number_exact(percentiles[i]).text,
                            number_exact(percentile(log, count, percentiles[i] / 100)).text);
    results_set_facts(sink->results, run, sink->place.node, FACTS_LATENCIES, facts);
}

typedef struct {
    Sink *sink;
    Run *run;
    GError **error;
    gboolean is_ok;
} Emitter;

static void emit(Emitter *emitter, Metric metric, double value)
{
    Sink *sink = emitter->sink;
    const Metric *known = sink_metric(sink, metric);
    if (emitter->is_ok && isfinite(value) &&
        !run_figure(emitter->run, known->name, sink->place.node))
        emitter->is_ok = sink_figure(sink, emitter->run, known, value, 1, emitter->error);
}

/* The span of the run within the interval that starts at TIME, in seconds. */
static double covered(const LatencyLog *log, gint64 time, gint64 step)
{
    if (log->is_aggregated)
        return (double)step;
    return (double)(MIN(log->end, (time + 1) * G_USEC_PER_SEC) -
                    MAX(log->start, time * G_USEC_PER_SEC)) /
           G_USEC_PER_SEC;
}

/*
 * The last offset in `seconds` that is complete. Past it, an aggregated log has the transactions of
 * only some of the threads.
 */
static gint64 last_whole_offset(const LatencyLog *log)
{
    return MIN(log->last_shared - log->first_second, (gint64)log->seconds->len - 1);
}

static void emit_series(const LatencyLog *log, Sink *sink, Run *run, gboolean knows_tps)
{
    g_autoptr(GArray) tps = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) latency = g_array_new(FALSE, FALSE, sizeof(Point));
    gint64 step = MAX(log->interval, 1);
    for (gint64 i = 0; i <= last_whole_offset(log); i += step) {
        LogSecond sum = {0};
        for (gint64 k = i; k < i + step && k < log->seconds->len; k++) {
            sum.count += g_array_index(log->seconds, LogSecond, k).count;
            sum.latency_sum += g_array_index(log->seconds, LogSecond, k).latency_sum;
        }
        /* A sliver of a second at either end would give a wild rate. */
        double span = covered(log, log->first_second + i, step);
        if (knows_tps && (span >= 0.1 || log->seconds->len == 1) && span > 0)
            g_array_append_vals(tps, &(Point){(double)(i + step), sum.count / span}, 1);
        if (sum.count > 0)
            g_array_append_vals(
                latency, &(Point){(double)(i + step), sum.latency_sum / sum.count / 1000}, 1);
    }
    sink_series(sink, run, sink_metric(sink, HEADLINE_RATE("tps")), tps);
    sink_series(sink, run, sink_metric(sink, DURATION("latency")), latency);
}

/* An aggregated log's first interval began before the run did, so it is left out. */
static double overall_tps(const LatencyLog *log, double count)
{
    if (!log->is_aggregated)
        return log->end > log->start ? count * G_USEC_PER_SEC / (double)(log->end - log->start)
                                     : NAN;
    gint64 later = log->interval ? last_whole_offset(log) / log->interval : 0;
    count = 0;
    for (gint64 i = log->interval; i < (later + 1) * log->interval && i < log->seconds->len; i++)
        count += g_array_index(log->seconds, LogSecond, i).count;
    return later > 0 ? count / (double)(later * log->interval) : NAN;
}

gboolean latency_log_emit(const LatencyLog *log, Sink *sink, Run *run, GError **error)
{
    double count = 0, latency_sum = 0;
    for (guint i = 0; i < log->seconds->len; i++) {
        count += g_array_index(log->seconds, LogSecond, i).count;
        latency_sum += g_array_index(log->seconds, LogSecond, i).latency_sum;
    }
    gboolean is_sampled = log->rows < LEAST_LOGGED_SHARE * log->numbered;
    double tps = is_sampled || log->is_untimed ? NAN : overall_tps(log, count);
    Emitter emitter = {.sink = sink, .run = run, .error = error, .is_ok = TRUE};
    emit(&emitter, HEADLINE_RATE("tps"), tps);
    /* Where there is no rate, the latency is all that there is to compare. */
    gboolean has_tps =
        run_figure(run, sink_metric(sink, HEADLINE_RATE("tps"))->name, sink->place.node) != NULL;
    emit(&emitter, has_tps ? DURATION("latency") : HEADLINE_DURATION("latency"),
         latency_sum / count / 1000);
    if (count > 0)
        emit(&emitter, DURATION("latency_max"), (double)log->latency_max / 1000);
    if (count > 0 && !log->is_aggregated) {
        emit(&emitter, DURATION("latency_p50"), percentile(log, count, 0.5));
        emit(&emitter, DURATION("latency_p95"), percentile(log, count, 0.95));
        emit(&emitter, DURATION("latency_p99"), percentile(log, count, 0.99));
        emit(&emitter, DURATION("latency_p999"), percentile(log, count, 0.999));
        keep_distribution(log, sink, run, count);
    }
    emit(&emitter, DURATION("schedule_lag"), log->has_lag ? log->lag_sum / count / 1000 : NAN);
    if (!is_sampled) {
        emit(&emitter, COUNT("processed"), count);
        emit(&emitter, COUNT("failed"), log->has_failures ? log->failed : NAN);
        emit(&emitter, COUNT("skipped"), log->has_skipped ? log->skipped : NAN);
        emit(&emitter, COUNT("retried"), log->has_retries ? log->retried : NAN);
        emit(&emitter, COUNT("retries"), log->has_retries ? log->retries : NAN);
    }
    if (is_sampled && !has_tps)
        sink_note(sink, run,
                  text_intern("The log has only %s%% of its transactions, as with --sampling-rate, "
                              "so it gives no TPS.",
                              number_fixed(100 * log->rows / log->numbered, 1).text));
    if (count == 0)
        sink_fail(sink, run, "the log has no transaction that succeeded");
    if (log->is_untimed && !has_tps)
        sink_note(sink, run, "The log has no times, as from an old pgbench, so it gives no TPS.");
    if (!log->is_untimed)
        emit_series(log, sink, run, !is_sampled && (isfinite(tps) || !log->is_aggregated));
    return emitter.is_ok;
}
