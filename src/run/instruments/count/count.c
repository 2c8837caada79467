/*
 * Reads a node's meter whenever a stretch that concerns it begins or ends, and credits the reading
 * to every such stretch that is under way.
 */
#include "run/instruments/count/count.h"

#include "base/error.h"
#include "base/text.h"
#include "plan/steps/queries.h"
#include "run/instruments/count/count_sheet.h"
#include "run/instruments/count/meter.h"
#include "run/instruments/shorten.h"

enum { COUNTED_TRANSACTIONS = 1000, LEAVING_SECONDS = 5 };

/* A stretch that is under way, on one node. */
typedef struct {
    const Stretch *stretch;
    Instructions *so_far;
    GArray *processes; /* that the node had at its start */
} Account;

typedef struct {
    const Server *server;
    gpointer meter; /* NULL until it is first read */
    GPtrArray *accounts;
    int resting; /* the process that is not counted until the next stretch, or 0 */
} Node;

typedef struct {
    const Observed *observed;
    const Meter *meter;
    GPtrArray *nodes; /* those that are ours */
    CountSheet *sheet;
    gboolean replicates;
    GError *failure; /* after which nothing is counted */
} Counting;

static void account_free(gpointer data)
{
    Account *account = data;
    g_clear_pointer(&account->so_far, instructions_free);
    g_array_unref(account->processes);
    g_free(account);
}

static Counting *start_counting(const Observed *observed, const Meter *meter)
{
    Counting counting = {.observed = observed,
                         .meter = meter,
                         .nodes = g_ptr_array_new_with_free_func(g_free),
                         .sheet = count_sheet_new(observed)};
    ARRAY_FOREACH(const Server, server, observed->servers) {
        if (!server->data)
            continue;
        Node node = {.server = server, .accounts = g_ptr_array_new_with_free_func(account_free)};
        g_ptr_array_add(counting.nodes, g_memdup2(&node, sizeof node));
    }
    return g_memdup2(&counting, sizeof counting);
}

static gboolean note_look(gpointer state, const Look *look, GError **error G_GNUC_UNUSED)
{
    ((Counting *)state)->replicates = look->links->len > 0;
    connections_mark_as_watchers(look->connections);
    return TRUE;
}

/* A step that names no node, such as a command or a wait for replication, may work on any. */
static gboolean concerns(const Counting *counting, const Stretch *stretch, const Server *server)
{
    if (stretch_is_load(stretch) && counting->replicates)
        return TRUE;
    g_autoptr(GPtrArray) steps = step_flatten(stretch->step);
    ARRAY_FOREACH(const Step, step, steps)
        if (!step->children && (!step->needs.node || step->node == server->node->name))
            return TRUE;
    return FALSE;
}

static gboolean read_meter(Counting *counting, Node *node)
{
    if (!counting->failure && !node->meter)
        node->meter = counting->meter->open(node->server, &counting->failure);
    g_autoptr(Instructions) reading = node->accounts->len ? instructions_new() : NULL;
    if (counting->failure || !counting->meter->read(node->meter, reading, &counting->failure))
        return FALSE;
    ARRAY_FOREACH(Account, account, node->accounts)
        instructions_add_scaled(account->so_far, reading, 1);
    return TRUE;
}

static void rest(gpointer state, const Server *server, int pid)
{
    Counting *counting = state;
    ARRAY_FOREACH(Node, node, counting->meter->follow ? counting->nodes : NULL)
        if (node->server == server && node->accounts->len == 0 && !counting->failure &&
            counting->meter->follow(server, pid, FALSE, &counting->failure))
            node->resting = pid;
}

static void begin_stretch(gpointer state, const Stretch *stretch)
{
    Counting *counting = state;
    ARRAY_FOREACH(Node, node, counting->nodes) {
        if (node->resting && !counting->failure)
            counting->meter->follow(node->server, node->resting, TRUE, &counting->failure);
        node->resting = 0;
        if (!concerns(counting, stretch, node->server) || !read_meter(counting, node))
            continue;
        Account account = {stretch, instructions_new(), server_processes(node->server)};
        g_ptr_array_add(node->accounts, g_memdup2(&account, sizeof account));
    }
}

static gboolean has_newcomer(const Server *server, const GArray *earlier)
{
    g_autoptr(GArray) now = server_processes(server);
    for (guint i = 0; i < now->len; i++) {
        int pid = g_array_index(now, int, i);
        if (!processes_include(earlier, pid) && !server_is_watcher(server, pid))
            return TRUE;
    }
    return FALSE;
}

/* Wait for pgbench's backends to exit, or luck would decide how much of their exit is counted. */
static void let_clients_leave(const Node *node, const Account *account)
{
    Deadline deadline = deadline_new(NULL, LEAVING_SECONDS);
    gint64 since = g_get_monotonic_time();
    while (has_newcomer(node->server, account->processes))
        if (!deadline_nap(&deadline, since, "", NULL))
            return;
}

static void end_stretch(gpointer state, const Stretch *stretch)
{
    Counting *counting = state;
    ARRAY_FOREACH(Node, node, counting->nodes)
        ARRAY_FOREACH(Account, account, node->accounts) {
            if (account->stretch != stretch)
                continue;
            if (stretch_is_load(stretch))
                let_clients_leave(node, account);
            if (read_meter(counting, node))
                count_sheet_add(counting->sheet, stretch, node->server,
                                g_steal_pointer(&account->so_far));
            g_ptr_array_remove_index(node->accounts, account_index);
            break;
        }
}

static void after_start(gpointer state, const Server *server)
{
    Counting *counting = state;
    ARRAY_FOREACH(Node, node, counting->meter->follow_restart ? counting->nodes : NULL)
        if (node->server == server && node->meter && !counting->failure)
            counting->meter->follow_restart(node->meter, &counting->failure);
}

static void pass_query(gpointer state, const Stretch *query, double planning_ms G_GNUC_UNUSED)
{
    count_sheet_pass_query(((Counting *)state)->sheet, query);
}

static void finish(gpointer state, const Observed *observed)
{
    Counting *counting = state;
    if (counting->failure)
        run_folder_add_note(observed->writer, "%s", counting->failure->message);
    else if (observed->has_succeeded)
        count_sheet_record(counting->sheet);
    ARRAY_FOREACH(Node, node, counting->nodes) {
        if (node->meter && counting->meter->close)
            counting->meter->close(node->meter);
        g_ptr_array_unref(node->accounts);
    }
    g_ptr_array_unref(counting->nodes);
    count_sheet_free(counting->sheet);
    g_clear_error(&counting->failure);
    g_free(counting);
}

/* One warm-up fills a session's caches, and a second would change nothing that is counted. */
static void shorten(Job *job)
{
    shorten_queries(job, 1);
    shorten_loads(job, COUNTED_TRANSACTIONS);
}

static void shorten_and_allow_time(Job *job)
{
    shorten(job);
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(Step, step, steps) {
        step->timeout *= CALLGRIND_SLOWDOWN;
        if (step->members)
            ((QueriesOptions *)step->options)->timeout *= CALLGRIND_SLOWDOWN;
    }
}

static gpointer start_with_valgrind(const Observed *observed)
{
    return start_counting(observed, &callgrind_meter);
}

static gpointer start_with_cpu(const Observed *observed)
{
    return start_counting(observed, &cpu_meter);
}

#define COLLECTOR(starter)                                                                         \
    (&(const Collector){.start = (starter),                                                        \
                        .tick = note_look,                                                         \
                        .begin_stretch = begin_stretch,                                            \
                        .end_stretch = end_stretch,                                                \
                        .rest = rest,                                                              \
                        .pass_query = pass_query,                                                  \
                        .after_start = after_start,                                                \
                        .finish = finish})

static gboolean check_valgrind(GError **error)
{
    const char *wanted = g_getenv("PGVERDICT_COUNTER");
    if (!text_is_empty(wanted) && !text_equal(wanted, INSTRUMENT_VALGRIND))
        return error_input(error, "PGVERDICT_COUNTER is \"%s\", but can only be \"valgrind\"",
                           text_excerpt(wanted).text);
    return callgrind_check(error);
}

/* There is nothing to check, since count_instrument() chooses this one only where it works. */
static gboolean check_cpu(GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

static const Instrument by_valgrind = {.name = INSTRUMENT_VALGRIND,
                                       .option = "--count",
                                       .flavour = FLAVOUR_PLAIN,
                                       .has_figures = TRUE,
                                       .check = check_valgrind,
                                       .shorten = shorten_and_allow_time,
                                       .launch = callgrind_launch,
                                       .collector = COLLECTOR(start_with_valgrind)};

static const Instrument by_cpu = {.name = INSTRUMENT_CPU_COUNTER,
                                  .option = "--count",
                                  .flavour = FLAVOUR_PLAIN,
                                  .has_figures = TRUE,
                                  .check = check_cpu,
                                  .shorten = shorten,
                                  .collector = COLLECTOR(start_with_cpu)};

const Instrument *count_instrument(void)
{
    static const Instrument *chosen;
    if (!chosen)
        chosen = text_is_empty(g_getenv("PGVERDICT_COUNTER")) && cpu_meter_is_available()
                     ? &by_cpu
                     : &by_valgrind;
    return chosen;
}
