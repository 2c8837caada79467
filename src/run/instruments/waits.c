/*
 * Samples of what the servers' busy processes wait for during the stretches. A sample that fails is
 * only missed.
 */
#include "base/text.h"
#include "model/counters.h"
#include "run/instruments/counted.h"

#include <math.h>

enum { SAMPLE_SECONDS = 2 };

enum { LEAST_QUERY_SAMPLES = 10 }; /* the shares of fewer say nothing */

/* Processes with nothing to do would drown out the rest. */
static const char sample_sql[] =
    "SELECT coalesce(wait_event_type || ':' || wait_event, 'CPU') FROM pg_stat_get_activity(NULL) "
    "WHERE pid <> pg_backend_pid() AND coalesce(state, '') <> 'idle' "
    "  AND coalesce(wait_event_type, '') <> 'Activity' "
    "  AND coalesce(wait_event, '') !~* '^(WalSenderWaitForWal|CheckpointWriteDelay)$'";

typedef struct {
    const char *name;
    guint count;
} Event;

typedef struct {
    Counted counted;
    GPtrArray *events; /* Event; NULL until the server has answered */
    guint samples;
} Histogram;

typedef struct {
    const Observed *observed;
    Connections *connections;
    GPtrArray *stretches; /* those under way */
    Totals histograms;
} Waits;

static gpointer start_waits(const Observed *observed)
{
    if (!observed->samples_waits)
        return NULL;
    Waits waits = {.observed = observed,
                   .connections = connections_new(),
                   .stretches = g_ptr_array_new(),
                   .histograms = totals_new(sizeof(Histogram))};
    return g_memdup2(&waits, sizeof waits);
}

static void begin_stretch(gpointer state, const Stretch *stretch)
{
    g_ptr_array_add(((Waits *)state)->stretches, (gpointer)stretch);
}

static void end_stretch(gpointer state, const Stretch *stretch)
{
    g_ptr_array_remove(((Waits *)state)->stretches, (gpointer)stretch);
}

/* Connect before the stretches begin, so that the start of our backend falls in none of them. */
static void begin_span(gpointer state, const Span *span G_GNUC_UNUSED)
{
    const Waits *waits = state;
    Deadline deadline = deadline_new(NULL, SAMPLE_SECONDS);
    ARRAY_FOREACH(const Server, server, waits->observed->servers) {
        g_autoptr(GArray) open = connections_list(waits->connections, server);
        if (open->len == 0)
            connections_execute(waits->connections, (Target){server}, sample_sql, &deadline, NULL);
    }
}

static Event *event_for(Histogram *histogram, const char *name)
{
    ARRAY_FOREACH(Event, event, histogram->events)
        if (event->name == name)
            return event;
    Event *event = g_memdup2(&(Event){.name = name}, sizeof(Event));
    g_ptr_array_add(histogram->events, event);
    return event;
}

static void add_sample(Histogram *histogram, const PGresult *rows)
{
    if (!histogram->events)
        histogram->events = g_ptr_array_new_with_free_func(g_free);
    for (int row = 0; row < PQntuples(rows); row++, histogram->samples++)
        event_for(histogram, text_intern_string(PQgetvalue(rows, row, 0)))->count++;
}

/* No stretch can end meanwhile, since the collectors' functions run one at a time. */
static gboolean sample_waits(gpointer state, const Look *look G_GNUC_UNUSED,
                             GError **error G_GNUC_UNUSED)
{
    Waits *waits = state;
    ARRAY_FOREACH(const Server, server, waits->stretches->len ? waits->observed->servers : NULL) {
        Deadline deadline = deadline_new(NULL, SAMPLE_SECONDS);
        g_autoptr(PGresult) rows = connections_query(waits->connections, (Target){server},
                                                     sample_sql, NULL, &deadline, NULL);
        if (!rows)
            continue;
        add_sample(totals_of(&waits->histograms, server, NULL, NULL), rows);
        const Stretch *only = waits->stretches->len == 1 ? waits->stretches->pdata[0] : NULL;
        if (only && only->query && observed_server_of(waits->observed, only->step) == server)
            add_sample(totals_of(&waits->histograms, server, only->step, only->query), rows);
    }
    return TRUE;
}

static void pass_query(gpointer state, const Stretch *query, double planning_ms G_GNUC_UNUSED)
{
    Waits *waits = state;
    totals_pass_query(&waits->histograms, waits->observed, query);
}

static void leave_server(gpointer state, const Server *server, gboolean is_crash G_GNUC_UNUSED)
{
    g_array_unref(connections_close(((Waits *)state)->connections, server));
}

static int commonest_first(gconstpointer a, gconstpointer b)
{
    guint x = ((const Event *)a)->count, y = ((const Event *)b)->count;
    return (x < y) - (x > y);
}

/* In percent of the samples. All are kept, since a report takes one that is missing as 0. */
static void record_waits(const Observed *observed, const Histogram *histogram)
{
    const Counted *counted = &histogram->counted;
    if (counted->query && histogram->samples < LEAST_QUERY_SAMPLES)
        return;
    array_sort(histogram->events, commonest_first);
    counted_record(observed, counted, WAIT_SAMPLES_METRIC, "", histogram->samples);
    ARRAY_FOREACH(const Event, event, histogram->events)
        counted_record(observed, counted, text_intern(WAIT_EVENT_PREFIX "%s", event->name), "%",
                       round(1000.0 * event->count / histogram->samples) / 10);
}

static void finish_waits(gpointer state, const Observed *observed)
{
    Waits *waits = state;
    ARRAY_FOREACH(const Histogram, histogram, waits->histograms.all) {
        if (!histogram->events)
            continue;
        record_waits(observed, histogram);
        g_ptr_array_unref(histogram->events);
    }
    connections_free(waits->connections);
    g_ptr_array_unref(waits->stretches);
    totals_clear(&waits->histograms);
    g_free(waits);
}

const Collector waits_collector = {.start = start_waits,
                                   .tick = sample_waits,
                                   .is_frequent = TRUE,
                                   .begin_stretch = begin_stretch,
                                   .end_stretch = end_stretch,
                                   .begin_span = begin_span,
                                   .pass_query = pass_query,
                                   .before_restart = leave_server,
                                   .finish = finish_waits};
