/* What each server did in the timed steps, and in the timed executions of each query. */
#include "base/text.h"
#include "run/instruments/counted.h"
#include "run/instruments/gauge.h"
#include "run/postgres/server_features.h"

#include <math.h>

enum { LATE_REPORT_MS = 1200, MOST_COSTLY_SPANS = 100 };

enum { REPLAY_COUNTERS = COUNTER_BIT(COUNTER_READ) | COUNTER_BIT(COUNTER_HIT) };

typedef struct {
    Counted counted;
    double values[COUNTERS];
    int spans, executions;
    double transactions;
    double planning_ms;
} Sum;

typedef struct {
    Gauge gauge;
    /*
     * Its processes report a second or so late. To wait for them between two steps would change the
     * next one's time, so it is read only before and after all of them.
     */
    gboolean is_read_once;
    Reading first; /* only with `is_read_once` */
    Reading start; /* of the span that is open */
    gboolean is_in_span;
} Node;

typedef struct {
    const Observed *observed;
    Node *nodes;
    Totals sums;
    const Step *last_suite; /* of the latest span */
    gint64 start;
} Counters;

static Node *node_of(const Counters *counters, const Server *server)
{
    guint index = 0;
    g_ptr_array_find((GPtrArray *)counters->observed->servers, server, &index);
    return &counters->nodes[index];
}

static gboolean may_subscribe(const Step *step, const Server *server)
{
    ARRAY_FOREACH(const Step, child, step->children)
        if (may_subscribe(child, server))
            return TRUE;
    return step->text && text_equal(step->node, server->node->name) &&
           text_says(step->text, "\\bSUBSCRIPTION\\b");
}

static void hurry_replay(Gauge *gauge)
{
    if (gauge->is_standby && !gauge_hurry_replay(gauge))
        gauge_give_up(gauge, REPLAY_COUNTERS | COUNTER_BIT(COUNTER_WRITTEN),
                      "its replay has not reported");
}

static gpointer start_counters(const Observed *observed)
{
    Counters counters = {.observed = observed,
                         .nodes = g_new0(Node, observed->servers->len),
                         .sums = totals_new(sizeof(Sum))};
    ARRAY_FOREACH(const Server, server, observed->servers) {
        Node *node = &counters.nodes[server_index];
        Gauge *gauge = &node->gauge;
        *gauge = gauge_new(server, observed->writer);
        node->is_read_once = gauge->is_standby || gauge->has_subscriptions ||
                             may_subscribe(observed->job->steps, server) ||
                             (!gauge_has_shared_statistics(gauge) && observed->is_one_span);
        if (!node->is_read_once)
            continue;
        hurry_replay(gauge);
        node->first = gauge_read_start(gauge, ALL_COUNTERS, FOR_STEPS);
        gauge_disconnect(gauge);
    }
    counters.start = g_get_monotonic_time();
    return g_memdup2(&counters, sizeof counters);
}

static Sum *sum_of(Counters *counters, const Node *node, const Span *span)
{
    return totals_of(&counters->sums, node->gauge.server, span->suite, span->query);
}

static gboolean takes_part(const Node *node, const Span *span)
{
    return span->query ? node->gauge.server == span->server : !node->is_read_once;
}

/* The counters that are still known in SUM, and so worth reading. */
static CounterSet wanted_for(const Sum *sum)
{
    CounterSet wanted = 0;
    for (Counter counter = 0; counter < COUNTERS; counter++)
        if (!isnan(sum->values[counter]) &&
            (!sum->counted.query || counter_names[counter].is_per_query))
            wanted |= COUNTER_BIT(counter);
    return wanted;
}

typedef Reading Read(Gauge *gauge, CounterSet wanted, Purpose purpose);

static Reading read_for_steps(Gauge *gauge, Read *read, CounterSet wanted, const Span *span)
{
    return read(gauge, gauge_flush(gauge, span->sessions) ? wanted : wanted & ~STATISTICS,
                FOR_STEPS);
}

/* After a set-up that is kept, the session stays in a transaction, and can only tell its blocks. */
static Reading read_for_query(Gauge *gauge, Read *read, CounterSet wanted, const Span *span)
{
    if (!gauge_has_shared_statistics(gauge))
        return read(gauge, wanted & ~STATISTICS, FOR_QUERY);
    if (gauge_flush(gauge, span->query_session))
        return read(gauge, wanted, FOR_QUERY);
    wanted &= ~STATISTICS | REPLAY_COUNTERS;
    Reading reading = read(gauge, wanted, FOR_QUERY);
    gauge_add_unreported(gauge, span->query_session, &reading);
    if (read == gauge_read_start)
        reading.values[COUNTER_CPU] = 1000 * gauge_cpu_seconds(gauge->server);
    return reading;
}

static Reading take_reading(Node *node, Read *read, const Sum *sum, const Span *span)
{
    return (span->query ? read_for_query : read_for_steps)(&node->gauge, read, wanted_for(sum),
                                                           span);
}

static void begin_span(gpointer state, const Span *span)
{
    Counters *counters = state;
    for (guint i = 0; i < counters->observed->servers->len; i++) {
        Node *node = &counters->nodes[i];
        if (!takes_part(node, span))
            continue;
        Sum *sum = sum_of(counters, node, span);
        if (sum->spans == MOST_COSTLY_SPANS && !span->query)
            gauge_give_up(&node->gauge, COSTLY_COUNTERS,
                          "it takes too long to read round so many timed steps");
        /*
         * Have the earlier steps' sessions report now, or their work would be counted for some
         * query.
         */
        if (span->suite && span->suite != counters->last_suite)
            gauge_flush(&node->gauge, span->sessions);
        node->start = take_reading(node, gauge_read_start, sum, span);
        node->is_in_span = !span->query;
    }
    counters->last_suite = span->suite;
}

static void add_growth(Sum *sum, const Reading *start, const Reading *end)
{
    for (Counter counter = 0; counter < COUNTERS; counter++)
        sum->values[counter] += reading_growth(start, end, counter);
    sum->spans++;
}

static void end_span(gpointer state, const Span *span)
{
    Counters *counters = state;
    for (guint i = 0; i < counters->observed->servers->len; i++) {
        Node *node = &counters->nodes[i];
        if (takes_part(node, span) && !span->has_failed) {
            Sum *sum = sum_of(counters, node, span);
            g_auto(Reading) end = take_reading(node, gauge_read_end, sum, span);
            add_growth(sum, &node->start, &end);
            sum->transactions += span->transactions;
            sum->executions += span->executions;
        }
        reading_clear(&node->start);
        node->is_in_span = FALSE;
    }
}

static void make_way(gpointer state)
{
    Counters *counters = state;
    for (guint i = 0; i < counters->observed->servers->len; i++)
        gauge_disconnect(&counters->nodes[i].gauge);
}

static void pass_query(gpointer state, const Stretch *query, double planning_ms)
{
    Counters *counters = state;
    ((Sum *)totals_pass_query(&counters->sums, counters->observed, query))->planning_ms =
        planning_ms;
}

static void carry_statistics(Node *node)
{
    Gauge *gauge = &node->gauge;
    /* To hurry the replay would change what there is to recover. */
    if (gauge->is_standby)
        gauge_give_up(gauge, REPLAY_COUNTERS | COUNTER_BIT(COUNTER_WRITTEN),
                      "its replay has not reported");
    /*
     * The apply workers are not ended here. A new one would confirm commits that are not yet on
     * disk, and a crash would lose those.
     */
    if (node->is_read_once &&
        (gauge_has_apply_workers(gauge) || !gauge_has_shared_statistics(gauge)))
        g_usleep(LATE_REPORT_MS * G_TIME_SPAN_MILLISECOND);
    g_auto(Reading) last = gauge_read_end(gauge, STATISTICS, FOR_STEPS);
    Reading *start = node->is_read_once ? &node->first : &node->start;
    reading_carry(start, &last);
    /* Without this view, nothing counts the blocks of the recovery. */
    if (!server_has(gauge->server, "pg_stat_io"))
        start->values[COUNTER_READ] = start->values[COUNTER_HIT] = NAN;
}

static void before_restart(gpointer state, const Server *server, gboolean is_crash)
{
    Node *node = node_of(state, server);
    /* A statistics collector's figures are lost in any recovery, even a standby's. */
    gboolean loses_statistics =
        is_crash || (node->gauge.is_standby && !gauge_has_shared_statistics(&node->gauge));
    if (loses_statistics && (node->is_read_once || node->is_in_span))
        carry_statistics(node);
    gauge_disconnect(&node->gauge);
}

/*
 * An apply worker reports when it exits, or after a second of idleness. Our own servers are about
 * to be stopped, so their workers are ended. Returns whether that second must be waited for.
 */
static gboolean hurry_apply_workers(const Gauge *gauge)
{
    if (!gauge->server->data || !gauge_has_shared_statistics(gauge))
        return gauge_has_apply_workers(gauge);
    return !gauge_end_apply_workers(gauge);
}

/*
 * The counters that are not statistics are read first, since making the processes report adds to
 * them.
 */
static void read_late_nodes(Counters *counters)
{
    const GPtrArray *servers = counters->observed->servers;
    g_autofree Reading *prompt = g_new0(Reading, servers->len);
    for (guint i = 0; i < servers->len; i++)
        if (counters->nodes[i].is_read_once)
            prompt[i] = gauge_read_end(&counters->nodes[i].gauge, COUNTER_BIT(COUNTER_WAL_BYTES),
                                       FOR_STEPS);
    gboolean must_wait = FALSE;
    for (guint i = 0; i < servers->len; i++)
        if (counters->nodes[i].is_read_once) {
            hurry_replay(&counters->nodes[i].gauge);
            must_wait |= hurry_apply_workers(&counters->nodes[i].gauge);
        }
    if (must_wait)
        g_usleep(LATE_REPORT_MS * G_TIME_SPAN_MILLISECOND);
    /*
     * The statistics collector reuses its file for half a second, so after brief steps it may still
     * give the first reading's.
     */
    gboolean is_brief = g_get_monotonic_time() - counters->start < G_TIME_SPAN_SECOND;
    for (guint i = 0; i < servers->len; i++) {
        Node *node = &counters->nodes[i];
        if (!node->is_read_once)
            continue;
        gboolean is_stale = is_brief && !gauge_has_shared_statistics(&node->gauge);
        g_auto(Reading) end =
            gauge_read_end(&node->gauge, ALL_COUNTERS & ~(is_stale ? STATISTICS : 0), FOR_STEPS);
        end.values[COUNTER_WAL_BYTES] = prompt[i].values[COUNTER_WAL_BYTES];
        end.values[COUNTER_CPU] = prompt[i].values[COUNTER_CPU];
        Sum *sum = sum_of(counters, node, &(Span){0});
        add_growth(sum, &node->first, &end);
        sum->transactions = counters->observed->transactions;
    }
}

static double to_thousandths(double value)
{
    return round(1000 * value) / 1000;
}

static void record_sum(const Observed *observed, Sum *sum)
{
    /* If no WAL was written, there were no records, even if the session could not report them. */
    if (sum->counted.query && sum->values[COUNTER_WAL_BYTES] == 0)
        sum->values[COUNTER_WAL_RECORDS] = sum->values[COUNTER_WAL_FPI] = 0;
    for (Counter counter = 0; sum->spans > 0 && counter < COUNTERS; counter++) {
        const CounterName *kind = &counter_names[counter];
        double value = sum->values[counter];
        if (sum->counted.query)
            value = kind->is_per_query ? value / sum->executions : NAN;
        if (counted_record(observed, &sum->counted, kind->name, kind->unit,
                           to_thousandths(value)) &&
            sum->transactions > 0 && counter != COUNTER_CHECKPOINTS)
            counted_record(observed, &sum->counted,
                           text_intern("%s" PER_TRANSACTION_SUFFIX, kind->name), kind->unit,
                           value / sum->transactions);
    }
    if (sum->counted.query)
        counted_record(observed, &sum->counted, PLANNING_TIME_METRIC, "ms", sum->planning_ms);
}

static void finish_counters(gpointer state, const Observed *observed)
{
    Counters *counters = state;
    if (observed->has_succeeded)
        read_late_nodes(counters);
    ARRAY_FOREACH(Sum, sum, counters->sums.all)
        record_sum(observed, sum);
    for (guint i = 0; i < observed->servers->len; i++) {
        reading_clear(&counters->nodes[i].first);
        gauge_clear(&counters->nodes[i].gauge);
    }
    totals_clear(&counters->sums);
    g_free(counters->nodes);
    g_free(counters);
}

const Collector counters_collector = {.start = start_counters,
                                      .begin_span = begin_span,
                                      .end_span = end_span,
                                      .make_way = make_way,
                                      .pass_query = pass_query,
                                      .before_restart = before_restart,
                                      .finish = finish_counters};
