#include "importers/common/pgbench_report.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"

#include <math.h>

/* No run lasts three years, so a larger time is one from --progress-timestamp. */
#define LEAST_TIMESTAMP 1e8

static const Metric field_metrics[FIELD_COUNT] = {
    [FIELD_TPS] = {"tps", "tps", BETTER_HIGHER, TRUE},
    [FIELD_TPS_WITH_CONNECTIONS] = {"tps_with_connections", "tps", BETTER_HIGHER},
    [FIELD_LATENCY] = {"latency", "ms", BETTER_LOWER},
    [FIELD_LATENCY_STDDEV] = {"latency_stddev", "ms", BETTER_LOWER},
    [FIELD_SCHEDULE_LAG] = {"schedule_lag", "ms", BETTER_LOWER},
    [FIELD_CONNECTION_TIME] = {"connection_time", "ms", BETTER_LOWER},
    [FIELD_PROCESSED] = {"processed", "", BETTER_NEITHER},
    [FIELD_FAILED] = {"failed", "", BETTER_NEITHER},
    [FIELD_RETRIED] = {"retried", "", BETTER_NEITHER},
    [FIELD_RETRIES] = {"retries", "", BETTER_NEITHER},
    [FIELD_SKIPPED] = {"skipped", "", BETTER_NEITHER},
    [FIELD_LATE] = {"late", "", BETTER_NEITHER},
};

PgbenchReport *pgbench_report_new(int line)
{
    PgbenchReport *report = g_new(PgbenchReport, 1);
    *report = (PgbenchReport){.line = line,
                              .tps_series = g_array_new(FALSE, FALSE, sizeof(Point)),
                              .latency_series = g_array_new(FALSE, FALSE, sizeof(Point)),
                              .statements = g_array_new(FALSE, FALSE, sizeof(PgbenchStatement))};
    return report;
}

void pgbench_report_free(gpointer data)
{
    PgbenchReport *report = data;
    g_array_unref(report->tps_series);
    g_array_unref(report->latency_series);
    g_array_unref(report->statements);
    g_clear_pointer(&report->own_turns, g_array_unref);
    g_free(report);
}

gboolean pgbench_report_has_tps(const PgbenchReport *report)
{
    return report->fields[FIELD_TPS].line || report->fields[FIELD_TPS_WITH_CONNECTIONS].line;
}

gboolean pgbench_report_has_summary(const PgbenchReport *report)
{
    for (int field = 0; field < FIELD_COUNT; field++)
        if (report->fields[field].line)
            return TRUE;
    return report->parameters != NULL;
}

/*
 * The latency of a whole transaction, as the sum of the lines that -r prints; NaN unless they go
 * from BEGIN to END.
 */
static double latency_of_statements(const PgbenchReport *report)
{
    double sum = 0;
    gboolean has_begun = FALSE;
    const char *last = "";
    for (guint i = 0; i < report->statements->len; i++) {
        const PgbenchStatement *one = &g_array_index(report->statements, PgbenchStatement, i);
        sum += one->latency.value;
        has_begun = has_begun || text_says(one->name, ": begin\\b");
        last = one->name;
    }
    return has_begun && text_says(last, ": (?:end|commit);?$") ? sum : NAN;
}

/*
 * The average latency if pgbench measured it, or NaN. Where the summary has no deviation, its
 * latency was only worked out from the TPS, but that of each script or statement is measured.
 */
static double measured_latency(const PgbenchReport *report)
{
    const Printed *fields = report->fields;
    if (fields[FIELD_LATENCY_STDDEV].line)
        return fields[FIELD_LATENCY].value;
    if (report->scripts)
        return report->of_scripts.transactions >= 0.99 * fields[FIELD_PROCESSED].value
                   ? report->of_scripts.milliseconds / report->of_scripts.transactions
                   : NAN;
    return fields[FIELD_RETRIED].value == 0 ? latency_of_statements(report) : NAN;
}

/* A client is always in a transaction, so the TPS times the latency is how many were at work. */
static const char *evidence_of_lost_clients(const PgbenchReport *report)
{
    const Printed *fields = report->fields;
    double latency = measured_latency(report);
    double busy_clients = fields[FIELD_TPS].value * latency / 1000;
    double clients = labels_get_number(report->parameters, "clients");
    const Printed *with = &fields[FIELD_TPS_WITH_CONNECTIONS];
    gboolean reconnects = labels_get(report->parameters, "reconnect") ||
                          (with->line && fields[FIELD_TPS].value > 1.02 * with->value);
    /* A throttle, a connection or a failure takes time that is in no latency. */
    gboolean is_telling = !fields[FIELD_SCHEDULE_LAG].line && !reconnects &&
                          fields[FIELD_FAILED].value == 0 && latency >= 0.1 &&
                          labels_get(report->parameters, "seconds") &&
                          fields[FIELD_PROCESSED].value >= 100 * clients;
    /* A pgbench that is short of processors also waits between transactions, by some percent. */
    if (!is_telling || !fields[FIELD_TPS].line || busy_clients >= 0.75 * clients)
        return NULL;
    return text_intern("only %s of pgbench's %.0f clients were at work on average, so some died",
                       number_fixed(busy_clients, 1).text, clients);
}

/*
 * The abort message goes to stderr, so a capture of stdout looks complete. The counts still show
 * when the clients stopped early.
 */
static const char *evidence_of_abort(const PgbenchReport *report)
{
    const Printed *fields = report->fields;
    double processed = fields[FIELD_PROCESSED].value;
    double attempted = processed + fields[FIELD_FAILED].value + fields[FIELD_SKIPPED].value;
    if (attempted < report->transactions_wanted)
        return text_intern("pgbench stopped after %s of %s transactions",
                           number_exact(attempted).text,
                           number_exact(report->transactions_wanted).text);

    double tps =
        fields[fields[FIELD_TPS_WITH_CONNECTIONS].line ? FIELD_TPS_WITH_CONNECTIONS : FIELD_TPS]
            .value;
    if (fields[FIELD_PROCESSED].line && processed == 0)
        return "pgbench completed no transaction";
    /* Throttled turns each end a little early, so their total time proves nothing. */
    if (report->turns)
        return NULL;
    double seconds = labels_get_number(report->parameters, "seconds");
    double elapsed = processed / tps + fields[FIELD_CONNECTION_TIME].value / 1000;
    /*
     * A slow throttle can end a run early, so a throttled run needs many transactions to be judged.
     * Figures that break Little's law were edited, and are not judged.
     */
    double busy_clients = tps * fields[FIELD_LATENCY].value / 1000;
    gboolean telling =
        fields[FIELD_SCHEDULE_LAG].line
            ? processed >= 100
            : fields[FIELD_LATENCY].line &&
                  busy_clients <= 1.1 * labels_get_number(report->parameters, "clients");
    if (fields[FIELD_PROCESSED].line && telling && elapsed < 0.9 * seconds - 0.5)
        return text_intern("pgbench stopped after %s of %s seconds", number_fixed(elapsed, 1).text,
                           number_exact(seconds).text);
    return NULL;
}

void pgbench_report_start_series_at_zero(PgbenchReport *report)
{
    const Point *points = (const Point *)(gpointer)report->tps_series->data;
    if (report->tps_series->len == 0 || points[0].seconds < LEAST_TIMESTAMP)
        return;
    double interval = report->tps_series->len > 1 ? points[1].seconds - points[0].seconds : 1;
    double start = points[0].seconds - round(interval);
    GArray *all[] = {report->tps_series, report->latency_series};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        for (guint k = 0; k < all[i]->len; k++) {
            Point *point = &g_array_index(all[i], Point, k);
            point->seconds = round((point->seconds - start) * 10) / 10;
        }
}

static gboolean emit_figures(const PgbenchReport *report, Sink *sink, Run *run, GError **error)
{
    for (int field = 0; field < FIELD_COUNT; field++) {
        Printed printed = report->fields[field];
        if (printed.line && !sink_figure(sink, run, sink_metric(sink, field_metrics[field]),
                                         printed.value, printed.line, error))
            return FALSE;
    }
    for (guint i = 0; i < report->statements->len; i++) {
        const PgbenchStatement *statement = &g_array_index(report->statements, PgbenchStatement, i);
        if (!sink_figure(sink, run, sink_metric(sink, DURATION(statement->name)),
                         statement->latency.value, statement->latency.line, error))
            return FALSE;
    }
    return TRUE;
}

/* Before version 14 there are two tps lines, and `grep` may have kept only the first. */
static void settle_two_tps_lines(PgbenchReport *report, Sink *sink, Run *run)
{
    Printed *without = &report->fields[FIELD_TPS];
    const Printed *with = &report->fields[FIELD_TPS_WITH_CONNECTIONS];
    if (with->line && !without->line && !report->fields[FIELD_PROCESSED].line) {
        *without = *with;
        sink_note(sink, run, "The only tps figure given includes the time taken to connect.");
    } else if (with->line && without->value > 1.5 * with->value) {
        sink_note(sink, run,
                  "Connecting took much of the time, as with pgbench -C; "
                  "see --metric tps_with_connections.");
    }
}

gboolean pgbench_report_emit(PgbenchReport *report, Sink *sink, GError **error)
{
    if (report->scripts)
        report->parameters = labels_with(report->parameters, "script", report->scripts);
    Run *run = sink_run(sink, report->line, labels_with(NULL, "prefix", report->prefix),
                        report->parameters, error);
    if (!run)
        return FALSE;
    sink_variant_facts(sink, run, labels_with(NULL, FACT_VERSION, report->server_version));

    settle_two_tps_lines(report, sink, run);
    const char *failure = report->abort_message;
    if (!failure && report->turn < report->turns)
        failure = text_intern("only %d of its %d turns are whole", report->turn, report->turns);
    if (!failure && report->fields[FIELD_PROCESSED].line)
        failure = evidence_of_abort(report);
    /*
     * Lost clients are inferred only where neither stderr nor the harness would have reported them.
     */
    if (!failure && !report->has_error_output && !sink->place.run)
        failure = evidence_of_lost_clients(report);
    if (failure)
        sink_fail(sink, run, failure);
    else if (!report->fields[FIELD_TPS].line)
        sink_unfinished(sink, run, "the output ends before pgbench's tps line");

    pgbench_report_start_series_at_zero(report);
    if (report->tps_series->len) {
        sink_series(sink, run, sink_metric(sink, field_metrics[FIELD_TPS]), report->tps_series);
        sink_series(sink, run, sink_metric(sink, field_metrics[FIELD_LATENCY]),
                    report->latency_series);
    }
    return emit_figures(report, sink, run, error);
}
