/* Reads one server's counters. What cannot be read is left out, with a note. */
#pragma once

#include "model/counters.h"
#include "run/postgres/connections.h"
#include "run/run_folder.h"

/* A set of Counter. */
typedef guint CounterSet;
#define COUNTER_BIT(counter) (1U << (counter))

enum {
    ALL_COUNTERS = COUNTER_BIT(COUNTERS) - 1,
    /* Each process reports these some time after the work, and a crash resets them. */
    STATISTICS = ALL_COUNTERS & ~(COUNTER_BIT(COUNTER_WAL_BYTES) | COUNTER_BIT(COUNTER_GROWTH) |
                                  COUNTER_BIT(COUNTER_CPU)),
    /* These take a look at every table of every database. */
    COSTLY_COUNTERS =
        COUNTER_BIT(COUNTER_DEAD) | COUNTER_BIT(COUNTER_GROWTH) | COUNTER_BIT(COUNTER_WRITTEN),
};

typedef struct {
    double values[COUNTERS]; /* NaN where not known */
    GHashTable *files;       /* by path, the sizes (double) of the user's relations; or NULL */
    /* COUNTER_WRITTEN counts only writes. The blocks that extend relations are added from these. */
    double extends, block_bytes;
} Reading;

void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* How much COUNTER grew between two readings, or NaN. */
double reading_growth(const Reading *start, const Reading *end, Counter counter);

/*
 * Call this before the server resets its statistics. It lowers START by those of the LAST reading,
 * so that the growth since START stays right.
 */
void reading_carry(Reading *start, const Reading *last);

typedef struct {
    const Server *server;
    RunFolderWriter *writer;
    Connections *connections;
    gboolean is_standby;
    gboolean has_subscriptions;
    CounterSet broken;    /* they failed once, and are not asked for again */
    CounterSet rehearsed; /* what the connection has asked for before */
    double strangers;     /* other people's clients, whose exit was waited for in vain */
} Gauge;

Gauge gauge_new(const Server *server, RunFolderWriter *writer);
void gauge_clear(Gauge *gauge);

/* The connection stays open between readings, since a new one would be counted too. */
void gauge_disconnect(Gauge *gauge);

/* FALSE before version 15, where a collector process serves the statistics with a delay. */
gboolean gauge_has_shared_statistics(const Gauge *gauge);

/* Has the SESSIONS on the server report now. Returns FALSE if one cannot, as in a transaction. */
gboolean gauge_flush(const Gauge *gauge, Connections *sessions);

typedef enum { FOR_STEPS, FOR_QUERY } Purpose;

/*
 * The gauge's own queries fall before the reading at the start and after that at the end, so that
 * they are not counted.
 */
Reading gauge_read_start(Gauge *gauge, CounterSet wanted, Purpose purpose);
Reading gauge_read_end(Gauge *gauge, CounterSet wanted, Purpose purpose);

/* Adds the blocks that SESSION has used but not reported. It must be free to run a query. */
void gauge_add_unreported(const Gauge *gauge, Connections *session, Reading *reading);

/* Has a standby's replay report its blocks. Returns whether it has. */
gboolean gauge_hurry_replay(const Gauge *gauge);

gboolean gauge_has_apply_workers(const Gauge *gauge);

/* Apply workers report their statistics as they exit. Returns FALSE if they could not be ended. */
gboolean gauge_end_apply_workers(const Gauge *gauge);

/* Stops asking for COUNTERS, with a note for each that the server has. */
void gauge_give_up(Gauge *gauge, CounterSet counters, const char *reason);

/* Of all the processes of SERVER, through restarts; NaN unless it is ours. */
double gauge_cpu_seconds(const Server *server);
