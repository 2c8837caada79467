#include "importers/common/pgbench_pauses.h"

#include "base/number.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/own_clock.h"

#include <math.h>

/* Times from a log are capped at this, so that their sums in microseconds cannot overflow. */
#define LATEST_SECONDS 1e11

static gint64 microseconds(double seconds)
{
    return llround(fmin(fmax(seconds, 0), LATEST_SECONDS) * G_USEC_PER_SEC);
}

static gint64 end_of(const GArray *turns)
{
    return turns->len ? g_array_index(turns, Turn, turns->len - 1).to : 0;
}

gboolean pgbench_pauses_read(PgbenchReport *report, const char *line)
{
    double seconds, from, to;
    const char *rest = text_after_first(line, TURNS_HEADING);
    if (rest && number_scan(rest, &seconds) && !report->own_turns) {
        report->own_turns = g_array_new(FALSE, FALSE, sizeof(Turn));
        report->parameters = labels_with(report->parameters, "seconds", number_exact(seconds).text);
        return TRUE;
    }
    rest = report->own_turns ? text_after_first(line, TURN_LINE) : NULL;
    if (!rest || !(rest = number_scan(rest, &from)) || !(rest = text_after(rest, " to ")) ||
        !number_scan(rest, &to))
        return FALSE;
    if (end_of(report->own_turns) <= microseconds(from) && from <= to)
        own_clock_add_turn(report->own_turns, microseconds(from), microseconds(to));
    return TRUE;
}

/* The share of the SECONDS up to END that lay within TURNS. */
static double own_share(const GArray *turns, gint64 end, double seconds)
{
    gint64 length = microseconds(seconds);
    return length ? (double)own_clock_span(turns, end, length) / (double)length : 1;
}

/* pgbench's figures cover the time from when all its clients had connected until its end. */
static void correct_figures(PgbenchReport *report)
{
    Printed *fields = report->fields;
    const GArray *turns = report->own_turns;
    double processed = fields[FIELD_PROCESSED].value, seconds = processed / fields[FIELD_TPS].value;
    double share = own_share(turns, end_of(turns), seconds);
    for (PgbenchField rate = FIELD_TPS; rate <= FIELD_TPS_WITH_CONNECTIONS; rate++)
        if (fields[rate].line)
            fields[rate].value /= own_share(turns, end_of(turns), processed / fields[rate].value);
    /* Each client was in a transaction when it was frozen, so the latencies include the pauses. */
    fields[FIELD_LATENCY].value *= share;
    fields[FIELD_LATENCY_STDDEV] = (Printed){0};
    Printed *connecting = &fields[FIELD_CONNECTION_TIME];
    connecting->value *=
        labels_get(report->parameters, "reconnect")
            ? share
            : own_share(turns, end_of(turns) - microseconds(seconds), connecting->value / 1000);
}

/* What happened in one second of the own clock. */
typedef struct {
    double covered, transactions, milliseconds;
} Second;

/* Shares out TOTAL, which took place evenly from FROM to TO, among SECONDS. */
static void spread(GArray *seconds, double from, double to, Second total)
{
    for (guint i = (guint)fmin(from, seconds->len); i < seconds->len && i < to; i++) {
        Second *second = &g_array_index(seconds, Second, i);
        double part = (fmin(to, i + 1) - fmax(from, i)) / (to - from);
        second->covered += part * (to - from);
        second->transactions += part * total.transactions;
        second->milliseconds += part * total.milliseconds;
    }
}

/* A progress line covers a second of the wall clock, of which any part may be the side's own. */
static GArray *own_seconds(const PgbenchReport *report)
{
    const GArray *turns = report->own_turns, *latencies = report->latency_series;
    GArray *seconds = g_array_new(FALSE, TRUE, sizeof(Second));
    /* No more seconds than the lines can fill, whatever times a log may claim. */
    g_array_set_size(seconds, (guint)fmin(labels_get_number(report->parameters, "seconds"),
                                          report->tps_series->len * 60.0));
    gint64 start = g_array_index(turns, Turn, 0).from;
    for (guint i = 0, k = 0; i < report->tps_series->len; i++) {
        Point point = g_array_index(report->tps_series, Point, i);
        gint64 end = microseconds(point.seconds);
        double from = (double)own_clock_at(turns, start) / G_USEC_PER_SEC,
               to = (double)own_clock_at(turns, end) / G_USEC_PER_SEC;
        Second total = {.transactions = point.value * (double)(end - start) / G_USEC_PER_SEC};
        if (k < latencies->len && g_array_index(latencies, Point, k).seconds == point.seconds)
            total.milliseconds =
                g_array_index(latencies, Point, k++).value * point.value * (to - from);
        if (to > from)
            spread(seconds, from, to, total);
        start = end;
    }
    return seconds;
}

static void correct_series(PgbenchReport *report)
{
    g_autoptr(GArray) seconds = own_seconds(report);
    g_array_set_size(report->tps_series, 0);
    g_array_set_size(report->latency_series, 0);
    for (guint i = 0; i < seconds->len; i++) {
        Second second = g_array_index(seconds, Second, i);
        /* A sliver of the last second would give a wild rate. */
        if (second.covered < 0.1)
            break;
        g_array_append_vals(report->tps_series,
                            &(Point){i + 1, second.transactions / second.covered}, 1);
        if (second.transactions > 0)
            g_array_append_vals(report->latency_series,
                                &(Point){i + 1, second.milliseconds / second.transactions}, 1);
    }
}

void pgbench_pauses_remove(PgbenchReport *report)
{
    const GArray *turns = report->own_turns;
    if (!turns)
        return;
    double seconds = labels_get_number(report->parameters, "seconds");
    if (turns->len == 0 || !(seconds > 0) ||
        own_clock_at(turns, G_MAXINT64) < microseconds(seconds)) {
        if (!report->abort_message)
            report->abort_message = "its turns do not add up to its duration";
        return;
    }
    if (report->fields[FIELD_PROCESSED].value > 0 && report->fields[FIELD_TPS].value > 0)
        correct_figures(report);
    correct_series(report);
}
