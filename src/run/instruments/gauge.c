#include "run/instruments/gauge.h"

#include "base/number.h"
#include "base/platform.h"
#include "base/text.h"
#include "run/postgres/replication.h"
#include "run/postgres/server_features.h"

#include <math.h>
#include <signal.h>
#include <string.h>

enum { READING_SECONDS = 5, EXIT_WAIT_MS = 100 };

#define IF_TRACKED " WHERE current_setting('track_counts')::bool"
/* Not pg_stat_database, whose row for the shared catalogs would count these very queries. */
#define OF_DATABASES(count) "(SELECT sum(" count ") FROM pg_database" IF_TRACKED ")"
#define HITS OF_DATABASES("pg_stat_get_db_blocks_hit(oid)")
#define READS OF_DATABASES("pg_stat_get_db_blocks_fetched(oid) - pg_stat_get_db_blocks_hit(oid)")
#define OF_IO(sum) "(SELECT " sum " FROM pg_stat_io WHERE object = 'relation')"
/* Replay belongs to no database. */
#define OF_REPLAY(sum) OF_IO("coalesce(" sum " FILTER (WHERE backend_type = 'startup'), 0)")
#define IN_BLOCKS " / current_setting('block_size')::int"

typedef enum { ON_PRIMARY = 1, ON_STANDBY = 2, OF_QUERY = 4, ON_BOTH = 3, ALWAYS = 7 } Use;

/* The SQL for each counter. The first row whose `need` the server meets is used. */
static const struct {
    Counter counter;
    guint uses;
    const char *need; /* as for server_has(), or NULL */
    const char *value;
} sources[] = {
    {COUNTER_WAL_BYTES, ON_PRIMARY, NULL, "pg_current_wal_insert_lsn() - '0/0'"},
    {COUNTER_WAL_BYTES, ON_STANDBY, NULL,
     "greatest(pg_last_wal_receive_lsn(), pg_last_wal_replay_lsn()) - '0/0'"},
    {COUNTER_WAL_RECORDS, ON_PRIMARY, "pg_stat_wal", "(SELECT wal_records FROM pg_stat_wal)"},
    {COUNTER_WAL_FPI, ON_PRIMARY, "pg_stat_wal", "(SELECT wal_fpi FROM pg_stat_wal)"},
    {COUNTER_CHECKPOINTS, ON_PRIMARY, "pg_stat_checkpointer",
     "(SELECT num_timed + num_requested FROM pg_stat_checkpointer)"},
    {COUNTER_CHECKPOINTS, ON_PRIMARY, NULL,
     "(SELECT checkpoints_timed + checkpoints_req FROM pg_stat_bgwriter)"},
    {COUNTER_READ, OF_QUERY, NULL, READS},
    {COUNTER_READ, ON_PRIMARY, "pg_stat_io.read_bytes",
     READS " + " OF_REPLAY("sum(read_bytes)") IN_BLOCKS},
    {COUNTER_READ, ON_PRIMARY, "pg_stat_io", READS " + " OF_REPLAY("sum(reads)")},
    {COUNTER_READ, ON_PRIMARY, NULL, READS},
    {COUNTER_READ, ON_STANDBY, "pg_stat_io.read_bytes", OF_IO("sum(read_bytes)" IN_BLOCKS)},
    {COUNTER_READ, ON_STANDBY, "pg_stat_io", OF_IO("sum(reads)")},
    {COUNTER_HIT, OF_QUERY, NULL, HITS},
    {COUNTER_HIT, ON_PRIMARY, "pg_stat_io", HITS " + " OF_REPLAY("sum(hits)")},
    /* Where our own session cannot report at once, its hits would swamp a short step's. */
    {COUNTER_HIT, ON_PRIMARY, "pg_stat_force_next_flush(0)", HITS},
    {COUNTER_HIT, ON_STANDBY, "pg_stat_io", OF_IO("sum(hits)")},
    /*
     * Without pg_stat_io, backends' writes show only when the checkpointer next wakes, minutes
     * later.
     */
    {COUNTER_WRITTEN, ON_BOTH, "pg_stat_io.write_bytes", OF_IO("sum(write_bytes)" IN_BLOCKS)},
    {COUNTER_WRITTEN, ON_BOTH, "pg_stat_io", OF_IO("sum(writes)")},
    {COUNTER_TEMP, ALWAYS, NULL, OF_DATABASES("pg_stat_get_db_temp_bytes(oid)")},
    {COUNTER_CONFLICTS, ON_STANDBY, NULL, "(SELECT sum(conflicts) FROM pg_stat_database)"},
    {COUNTER_CONFLICTS, ON_PRIMARY, "pg_stat_subscription_stats.confl_insert_exists",
     "(SELECT sum(value::numeric) FROM pg_stat_subscription_stats s, "
     "jsonb_each_text(to_jsonb(s)) WHERE key ~ '^confl_')"},
};

static const char dead_tuples_sql[] =
    "SELECT (SELECT coalesce(sum(pg_stat_get_dead_tuples(oid)), 0) FROM pg_class "
    "WHERE oid >= 16384 AND relkind IN ('r', 'm', 't'))" IF_TRACKED;

static const char files_sql[] =
    "SET LOCAL lock_timeout = 20; SELECT pg_relation_filepath(oid), pg_relation_size(oid) + "
    "pg_relation_size(oid, 'fsm') + pg_relation_size(oid, 'vm') + pg_relation_size(oid, 'init') "
    "FROM pg_class WHERE oid >= 16384 AND relkind IN ('r', 'm', 't', 'i') "
    "AND relpersistence <> 't'";

/* Leaves out pg_class, which it reads itself. */
static const char unreported_sql[] =
    "SELECT sum(pg_stat_get_xact_blocks_fetched(oid)), sum(pg_stat_get_xact_blocks_hit(oid)) "
    "FROM pg_catalog.pg_class WHERE oid <> 1259 AND NOT relisshared";

static const char flush_sql[] = "SELECT pg_catalog.pg_stat_force_next_flush()";

static PGresult *ask_rows(Connections *connections, Target target, const char *sql, GError **error)
{
    Deadline deadline = deadline_new(NULL, READING_SECONDS);
    return connections_send(connections, target, &(Request){.sql = sql, .may_fail = TRUE},
                            &deadline, error);
}

/* NaN if there is none. */
static double number_at(const PGresult *rows, int row, int column)
{
    double value;
    return row < PQntuples(rows) && number_parse(PQgetvalue(rows, row, column), &value) ? value
                                                                                        : NAN;
}

static double ask(const Gauge *gauge, const char *sql, GError **error)
{
    g_autoptr(PGresult) rows = ask_rows(gauge->connections, (Target){gauge->server}, sql, error);
    return number_at(rows, 0, 0);
}

Gauge gauge_new(const Server *server, RunFolderWriter *writer)
{
    Gauge gauge = {.server = server, .writer = writer, .connections = connections_new()};
    gauge.is_standby = ask(&gauge, "SELECT pg_is_in_recovery()::int", NULL) > 0;
    gauge.has_subscriptions = ask(&gauge, "SELECT count(subname) FROM pg_subscription", NULL) > 0;
    return gauge;
}

void gauge_clear(Gauge *gauge)
{
    connections_free(gauge->connections);
}

void gauge_disconnect(Gauge *gauge)
{
    g_array_unref(connections_close(gauge->connections, gauge->server));
}

gboolean gauge_has_shared_statistics(const Gauge *gauge)
{
    return server_has(gauge->server, "pg_stat_force_next_flush(0)");
}

gboolean gauge_flush(const Gauge *gauge, Connections *sessions)
{
    gboolean is_flushed = gauge_has_shared_statistics(gauge);
    g_autoptr(GArray) targets = connections_list(sessions, gauge->server);
    for (guint i = 0; is_flushed && i < targets->len; i++) {
        Target target = g_array_index(targets, Target, i);
        /*
         * A session in a transaction is left alone. A query would fix its snapshot, and it could
         * not report anyway.
         */
        g_autoptr(PGresult) done = connections_in_transaction(sessions, target)
                                       ? NULL
                                       : ask_rows(sessions, target, flush_sql, NULL);
        is_flushed = done != NULL;
    }
    return is_flushed;
}

/* A backend reports as it exits, a moment after its client has gone. FALSE if nobody answers. */
static gboolean await_exits(Gauge *gauge)
{
    gint64 limit = g_get_monotonic_time() + EXIT_WAIT_MS * G_TIME_SPAN_MILLISECOND;
    for (;;) {
        double clients = ask(gauge,
                             "SELECT count(*) FROM pg_stat_get_activity(NULL) "
                             "WHERE backend_type = 'client backend'",
                             NULL);
        double strangers = clients - connections_count_all(gauge->server);
        if (!(strangers > gauge->strangers) || g_get_monotonic_time() > limit) {
            gauge->strangers = fmax(strangers, 0);
            return !isnan(clients);
        }
        g_usleep(G_TIME_SPAN_MILLISECOND / 2);
    }
}

static const char *source_of(const Gauge *gauge, Counter counter, Purpose purpose)
{
    guint use = gauge->is_standby ? ON_STANDBY : ON_PRIMARY;
    /* What a standby receives is not the work of its queries. */
    if (purpose == FOR_QUERY)
        use = (use & ON_PRIMARY) | OF_QUERY;
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (sources[i].counter == counter && (sources[i].uses & use) &&
            (!sources[i].need || server_has(gauge->server, sources[i].need)))
            return sources[i].value;
    return NULL;
}

void gauge_give_up(Gauge *gauge, CounterSet counters, const char *reason)
{
    const char *bare = text_after_first(reason, "ERROR:  ");
    reason = bare ? bare : reason;
    for (Counter counter = 0; counter < COUNTERS; counter++)
        if ((counters & ~gauge->broken & COUNTER_BIT(counter)) &&
            (counter == COUNTER_DEAD || counter == COUNTER_GROWTH ||
             source_of(gauge, counter, FOR_STEPS)))
            run_folder_add_note(gauge->writer, "The counter %s of node \"%s\" is left out: %.*s.",
                                counter_names[counter].name, gauge->server->node->name,
                                (int)strcspn(reason, "\n"), reason);
    gauge->broken |= counters;
}

/* Reads all the WANTED counters in one statement, which is quicker than one for each. */
static gboolean read_together(Gauge *gauge, CounterSet wanted, Purpose purpose, Reading *reading,
                              GError **error)
{
    g_autoptr(GString) sql = g_string_new("SELECT ");
    for (Counter counter = 0; counter < COUNTERS; counter++) {
        const char *value =
            wanted & COUNTER_BIT(counter) ? source_of(gauge, counter, purpose) : NULL;
        g_string_append_printf(sql, "%s%s", counter ? ", " : "", value ? value : "NULL");
    }
    g_autoptr(PGresult) row =
        ask_rows(gauge->connections, (Target){gauge->server}, sql->str, error);
    for (Counter counter = 0; row && counter < COUNTERS; counter++)
        if (!PQgetisnull(row, 0, (int)counter))
            reading->values[counter] = number_at(row, 0, (int)counter);
    return row != NULL;
}

/* The blocks that the server says it has added to relations. */
static void read_extends(const Gauge *gauge, Reading *reading)
{
    const char *sql =
        server_has(gauge->server, "pg_stat_io.extend_bytes")
            ? "SELECT " OF_IO("sum(extend_bytes)" IN_BLOCKS) ", current_setting('block_size')"
            : "SELECT " OF_IO("sum(extends)") ", current_setting('block_size')";
    g_autoptr(PGresult) row = ask_rows(gauge->connections, (Target){gauge->server}, sql, NULL);
    reading->extends = number_at(row, 0, 0);
    reading->block_bytes = number_at(row, 0, 1);
}

static void read_views(Gauge *gauge, CounterSet wanted, Purpose purpose, Reading *reading)
{
    gboolean is_read = read_together(gauge, wanted & ~gauge->broken, purpose, reading, NULL);
    for (Counter counter = 0; !is_read && counter < COUNTERS; counter++) {
        CounterSet one = wanted & ~gauge->broken & COUNTER_BIT(counter);
        g_autoptr(GError) failure = NULL;
        if (one && !read_together(gauge, one, purpose, reading, &failure))
            gauge_give_up(gauge, one, failure->message);
    }
    if (!isnan(reading->values[COUNTER_WRITTEN]))
        read_extends(gauge, reading);
}

static void read_files(Gauge *gauge, Connections *connections, Target target, Reading *reading)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(PGresult) rows = ask_rows(connections, target, files_sql, &failure);
    if (!rows)
        gauge_give_up(gauge, COUNTER_BIT(COUNTER_GROWTH) | COUNTER_BIT(COUNTER_WRITTEN),
                      failure->message);
    for (int row = 0; row < PQntuples(rows); row++) {
        /* One that was dropped meanwhile has no size. */
        double bytes = fmax(number_at(rows, row, 1), 0);
        reading->values[COUNTER_GROWTH] += bytes;
        g_hash_table_insert(reading->files, g_strdup(PQgetvalue(rows, row, 0)),
                            g_memdup2(&bytes, sizeof bytes));
    }
}

static void read_database(Gauge *gauge, const char *name, CounterSet wanted, Reading *reading)
{
    /* The connection is closed at once, since a step may be about to drop or copy that database. */
    g_autoptr(Connections) passing = connections_new();
    Connections *connections = name ? passing : gauge->connections;
    Target target = {gauge->server, name};
    if (wanted & ~gauge->broken & COUNTER_BIT(COUNTER_GROWTH))
        read_files(gauge, connections, target, reading);
    if (!(wanted & ~gauge->broken & COUNTER_BIT(COUNTER_DEAD)))
        return;
    g_autoptr(GError) failure = NULL;
    g_autoptr(PGresult) row = ask_rows(connections, target, dead_tuples_sql, &failure);
    reading->values[COUNTER_DEAD] += number_at(row, 0, 0);
    if (!row)
        gauge_give_up(gauge, COUNTER_BIT(COUNTER_DEAD), failure->message);
}

/* Of a server that is not ours, only the database that we were pointed at. */
static void read_databases(Gauge *gauge, CounterSet wanted, Reading *reading)
{
    if (gauge->is_standby)
        wanted &= ~COUNTER_BIT(COUNTER_DEAD);
    reading->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    reading->values[COUNTER_DEAD] = reading->values[COUNTER_GROWTH] = 0;
    read_database(gauge, NULL, wanted, reading);
    g_autoptr(GError) failure = NULL;
    g_autoptr(PGresult) names =
        gauge->server->data ? ask_rows(gauge->connections, (Target){gauge->server},
                                       "SELECT datname FROM pg_database WHERE datallowconn "
                                       "AND NOT datistemplate AND datname <> current_database()",
                                       &failure)
                            : NULL;
    if (failure)
        gauge_give_up(gauge, COSTLY_COUNTERS, failure->message);
    for (int row = 0; row < PQntuples(names); row++)
        read_database(gauge, PQgetvalue(names, row, 0), wanted, reading);
    for (Counter counter = 0; counter < COUNTERS; counter++)
        if (!(wanted & ~gauge->broken & COUNTER_BIT(counter)))
            reading->values[counter] = NAN;
}

double gauge_cpu_seconds(const Server *server)
{
    return server->pid ? server->past_cpu_seconds + platform_brood_cpu_seconds(server->pid) : NAN;
}

static Reading reading_new(void)
{
    Reading reading = {0};
    for (Counter counter = 0; counter < COUNTERS; counter++)
        reading.values[counter] = NAN;
    return reading;
}

void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->files, g_hash_table_unref);
}

Reading gauge_read_start(Gauge *gauge, CounterSet wanted, Purpose purpose)
{
    Reading reading = reading_new();
    g_autoptr(GArray) open = connections_list(gauge->connections, gauge->server);
    gboolean is_cold = open->len == 0 || gauge->rehearsed != wanted;
    if (!await_exits(gauge))
        return reading;
    /* The first time, the queries read the catalog, which must not be reported later. */
    if (is_cold && gauge_has_shared_statistics(gauge))
        read_views(gauge, wanted, purpose, &(Reading){.values[COUNTER_WRITTEN] = NAN});
    gauge->rehearsed = wanted;
    if (wanted & ~gauge->broken & COSTLY_COUNTERS) {
        read_databases(gauge, wanted, &reading);
        await_exits(gauge);
    }
    if (is_cold || reading.files)
        gauge_flush(gauge, gauge->connections);
    read_views(gauge, wanted, purpose, &reading);
    /* Without a subscription there is no count yet, but a step may create one. */
    if (wanted & COUNTER_BIT(COUNTER_CONFLICTS))
        reading.values[COUNTER_CONFLICTS] = fmax(reading.values[COUNTER_CONFLICTS], 0);
    reading.values[COUNTER_CPU] = 1000 * gauge_cpu_seconds(gauge->server);
    return reading;
}

Reading gauge_read_end(Gauge *gauge, CounterSet wanted, Purpose purpose)
{
    Reading reading = reading_new();
    double cpu = 1000 * gauge_cpu_seconds(gauge->server);
    g_autoptr(GArray) open = connections_list(gauge->connections, gauge->server);
    if (open->len == 0)
        gauge->rehearsed = 0;
    if (await_exits(gauge)) {
        read_views(gauge, wanted, purpose, &reading);
        if (wanted & ~gauge->broken & COSTLY_COUNTERS)
            read_databases(gauge, wanted, &reading);
    }
    reading.values[COUNTER_CPU] = cpu;
    return reading;
}

void gauge_add_unreported(const Gauge *gauge, Connections *session, Reading *reading)
{
    g_autoptr(GArray) targets = connections_list(session, gauge->server);
    g_autoptr(PGresult) row =
        targets->len ? ask_rows(session, g_array_index(targets, Target, 0), unreported_sql, NULL)
                     : NULL;
    reading->values[COUNTER_READ] += number_at(row, 0, 0) - number_at(row, 0, 1);
    reading->values[COUNTER_HIT] += number_at(row, 0, 1);
}

/*
 * The server counts no block that bypasses shared buffers, as those of a new index do, but the
 * files show them. The files in turn miss what was added and dropped again.
 */
static double blocks_added(const Reading *start, const Reading *end)
{
    if (!start->files || !end->files)
        return NAN;
    double bytes = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, end->files);
    for (gpointer path, size; g_hash_table_iter_next(&each, &path, &size);) {
        const double *before = g_hash_table_lookup(start->files, path);
        bytes += fmax(*(const double *)size - (before ? *before : 0), 0);
    }
    return fmax(end->extends - start->extends, bytes / end->block_bytes);
}

double reading_growth(const Reading *start, const Reading *end, Counter counter)
{
    double growth = end->values[counter] - start->values[counter];
    /* A counter that cannot shrink but did has been reset, so its growth is unknown. */
    if (growth < 0 && counter != COUNTER_DEAD && counter != COUNTER_GROWTH)
        return NAN;
    return counter == COUNTER_WRITTEN ? growth + blocks_added(start, end) : growth;
}

void reading_carry(Reading *start, const Reading *last)
{
    for (Counter counter = 0; counter < COUNTERS; counter++)
        if (STATISTICS & COUNTER_BIT(counter))
            start->values[counter] -= counter == COUNTER_CONFLICTS && isnan(last->values[counter])
                                          ? 0
                                          : last->values[counter];
    start->extends -= last->extends;
}

/* Replay reports its blocks only when it meets a snapshot of the running transactions. */
gboolean gauge_hurry_replay(const Gauge *gauge)
{
    const Server *primary = gauge->server;
    while (primary->primary)
        primary = primary->primary;
    if (primary == gauge->server || !server_has(primary, "pg_log_standby_snapshot(0)"))
        return FALSE;
    g_autoptr(Connections) connections = connections_new();
    Deadline deadline = deadline_new(NULL, READING_SECONDS);
    if (!connections_execute(connections, (Target){primary}, "SELECT pg_log_standby_snapshot()",
                             &deadline, NULL))
        return FALSE;
    double barrier = replication_place_barrier(
        &(Replication){.connections = connections, .deadline = &deadline}, primary, NULL);
    for (gint64 since = g_get_monotonic_time(); deadline_nap(&deadline, since, "", NULL);) {
        double replayed = ask(gauge, CURRENT_POSITION_SQL, NULL);
        if (!(replayed < barrier))
            return replayed >= barrier;
    }
    return FALSE;
}

gboolean gauge_has_apply_workers(const Gauge *gauge)
{
    return ask(gauge, "SELECT count(*) FROM pg_stat_get_subscription(NULL)", NULL) > 0;
}

gboolean gauge_end_apply_workers(const Gauge *gauge)
{
    Deadline deadline = deadline_new(NULL, READING_SECONDS);
    g_autoptr(PGresult) ended =
        ask_rows(gauge->connections, (Target){gauge->server},
                 "SELECT pid, pg_terminate_backend(pid) FROM pg_stat_get_subscription(NULL)", NULL);
    for (int row = 0, pid; row < PQntuples(ended); row++)
        while (number_parse_int(PQgetvalue(ended, row, 0), 1, G_MAXINT, &pid) &&
               kill(pid, 0) == 0 && deadline_check(&deadline, "", NULL))
            g_usleep(2 * G_TIME_SPAN_MILLISECOND);
    return ended != NULL;
}
