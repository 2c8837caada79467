/* The instrument of --profile: perf samples the stacks of each server that pgverdict started. */
#include "base/platform.h"
#include "base/text.h"
#include "plan/steps/queries.h"
#include "process/freeze.h"
#include "run/instruments/counted.h"
#include "run/instruments/gauge.h"
#include "run/instruments/instrument.h"
#include "run/instruments/perf.h"

#include <math.h>
#include <stdlib.h>

/* A profile in the making. */
typedef struct {
    Counted counted;
    Profile *profile;
    double cpu_seconds, transactions, executions;
} Heap;

/* The samples between two times on the monotonic clock. */
typedef struct {
    gint64 from, to;
    const Heap *heap;
} Window;

typedef struct {
    const Server *server;
    GPtrArray *recordings; /* one for each time that its server was started */
    GError *failure;       /* why perf could not follow it through a restart */
    GArray *windows;       /* Window, in order */
    Heap *heap;            /* of the span that is open, if the node takes part in it */
    gint64 since;
    double cpu_at_start;
} Node;

typedef struct {
    const Observed *observed;
    GPtrArray *nodes; /* those that are ours */
    Totals heaps;
    gboolean is_in_query_span;
} Stacks;

static void node_free(gpointer data)
{
    Node *node = data;
    g_ptr_array_unref(node->recordings);
    g_clear_error(&node->failure);
    g_array_unref(node->windows);
    g_free(node);
}

static gpointer start_stacks(const Observed *observed)
{
    Stacks stacks = {.observed = observed,
                     .nodes = g_ptr_array_new_with_free_func(node_free),
                     .heaps = totals_new(sizeof(Heap))};
    ARRAY_FOREACH(const Server, server, observed->servers) {
        if (!server->pid)
            continue;
        Node node = {.server = server,
                     .recordings = g_ptr_array_new_with_free_func((GDestroyNotify)perf_free),
                     .windows = g_array_new(FALSE, FALSE, sizeof(Window))};
        g_ptr_array_add(stacks.nodes, g_memdup2(&node, sizeof node));
    }
    return g_memdup2(&stacks, sizeof stacks);
}

static Recording *latest_recording(const Node *node)
{
    return array_at(node->recordings, node->recordings->len - 1);
}

/*
 * The rate follows from the CPU time that the node took in the rounds, and not from the machine's
 * size, since one client keeps only one core busy.
 */
static int hertz_for(const Observed *observed, const Server *server)
{
    const double *known =
        observed->cpu_seconds ? g_hash_table_lookup(observed->cpu_seconds, server->label) : NULL;
    return perf_hertz(known ? *known : fmax(observed->seconds, 1) * platform_processors());
}

static gboolean follow(const Stacks *stacks, Node *node, GError **error)
{
    const Server *server = node->server;
    g_autofree char *path = g_strdup_printf("%s.%u.perf", server->data, node->recordings->len);
    Recording *recording =
        perf_start(server->pid, hertz_for(stacks->observed, server), path, error);
    if (recording)
        g_ptr_array_add(node->recordings, recording);
    return recording != NULL;
}

/* perf is attached in the first tick, just before the steps, since only a tick can fail the run. */
static gboolean attach(gpointer state, const Look *look G_GNUC_UNUSED, GError **error)
{
    Stacks *stacks = state;
    ARRAY_FOREACH(Node, node, stacks->nodes)
        if (node->recordings->len == 0 && !follow(stacks, node, error))
            return FALSE;
    return TRUE;
}

/* The new postmaster is held until perf is attached, which would otherwise miss a recovery. */
static void after_start(gpointer state, const Server *server)
{
    Stacks *stacks = state;
    ARRAY_FOREACH(Node, node, stacks->nodes) {
        if (node->server != server || node->failure)
            continue;
        freeze_family(server->pid);
        perf_stop(latest_recording(node));
        if (follow(stacks, node, &node->failure) && node->heap)
            perf_switch(latest_recording(node), TRUE);
        thaw_family(server->pid);
    }
}

/*
 * A query gets a profile of its own only if it is repeated for the sampling. Otherwise it has too
 * few samples.
 */
static Heap *heap_for(Stacks *stacks, const Server *server, const Span *span)
{
    gboolean is_apart = stacks->observed->query_seconds > 0;
    Heap *heap = totals_of(&stacks->heaps, server, is_apart ? span->suite : NULL,
                           is_apart ? span->query : NULL);
    if (!heap->profile)
        heap->profile = profile_new();
    return heap;
}

static void begin_span(gpointer state, const Span *span)
{
    Stacks *stacks = state;
    stacks->is_in_query_span = span->query != NULL;
    ARRAY_FOREACH(Node, node, stacks->nodes) {
        if (span->query && node->server != span->server)
            continue;
        node->heap = heap_for(stacks, node->server, span);
        perf_switch(latest_recording(node), TRUE);
        node->cpu_at_start = gauge_cpu_seconds(node->server);
        node->since = g_get_monotonic_time();
    }
}

static void close_window(const Node *node)
{
    Window window = {.from = node->since, .to = g_get_monotonic_time(), .heap = node->heap};
    g_array_append_val(node->windows, window);
}

/* Of a query's span only the executions count, and not the transactions round them. */
static void begin_stretch(gpointer state, const Stretch *stretch G_GNUC_UNUSED)
{
    const Stacks *stacks = state;
    ARRAY_FOREACH(Node, node, stacks->is_in_query_span ? stacks->nodes : NULL)
        node->since = g_get_monotonic_time();
}

static void end_stretch(gpointer state, const Stretch *stretch G_GNUC_UNUSED)
{
    const Stacks *stacks = state;
    ARRAY_FOREACH(const Node, node, stacks->is_in_query_span ? stacks->nodes : NULL)
        if (node->heap)
            close_window(node);
}

static void end_span(gpointer state, const Span *span)
{
    Stacks *stacks = state;
    ARRAY_FOREACH(Node, node, stacks->nodes) {
        if (!node->heap)
            continue;
        if (!span->query)
            close_window(node);
        node->heap->cpu_seconds += gauge_cpu_seconds(node->server) - node->cpu_at_start;
        node->heap->transactions += span->transactions;
        node->heap->executions += span->executions;
        node->heap = NULL;
        perf_switch(latest_recording(node), FALSE);
    }
    stacks->is_in_query_span = FALSE;
}

static void pass_query(gpointer state, const Stretch *query, double planning_ms G_GNUC_UNUSED)
{
    Stacks *stacks = state;
    totals_pass_query(&stacks->heaps, stacks->observed, query);
}

static int compare_time_with_window(const void *time, const void *window)
{
    gint64 at = *(const gint64 *)time;
    return (at > ((const Window *)window)->to) - (at < ((const Window *)window)->from);
}

static Profile *profile_at(gint64 time, gconstpointer data)
{
    const GArray *windows = data;
    const Window *window =
        bsearch(&time, windows->data, windows->len, sizeof(Window), compare_time_with_window);
    return window ? window->heap->profile : NULL;
}

static const char *kind_of_member(const Step *suite, const char *name)
{
    if (suite->verb != &queries_verb)
        return text_intern(FACTS_WORKLOAD_PROFILE_PREFIX "%s", name);
    return suite->name ? text_intern(FACTS_QUERY_PROFILE_PREFIX "%s/%s", suite->name, name)
                       : text_intern(FACTS_QUERY_PROFILE_PREFIX "%s", name);
}

/* The CPU time is the kernel's, since perf loses samples when it cannot keep up. */
static void record_heap(const Heap *heap, RunFolderWriter *writer)
{
    Profile *profile = heap->profile;
    const char *query = heap->counted.query, *node = heap->counted.server->label;
    double units = query ? heap->executions : heap->transactions == 0 ? 1 : heap->transactions;
    profile->unit = query ? "execution" : heap->transactions == 0 ? "run" : "transaction";
    profile->seconds_per_unit = heap->cpu_seconds / units;
    if (profile->samples == 0 || (query && !heap->counted.has_passed))
        return;
    /* These facts mark the run as profiled, even where they have no stack. */
    g_autoptr(Profile) empty = profile_new();
    if (!run_facts(writer->run, text_intern_string(node), FACTS_PROFILE))
        run_folder_add_facts(writer, node, FACTS_PROFILE, profile_to_facts(empty));
    const char *kind = query ? kind_of_member(heap->counted.suite, query) : FACTS_PROFILE;
    run_folder_add_facts(writer, node, kind, profile_to_facts(profile));
}

static void record_node(const Stacks *stacks, Node *node)
{
    RunFolderWriter *writer = stacks->observed->writer;
    ARRAY_FOREACH(Recording, recording, node->windows->len ? node->recordings : NULL)
        if (!node->failure)
            perf_fold(recording, profile_at, node->windows, &node->failure);
    if (node->failure)
        run_folder_add_note(writer, "There is no profile of node \"%s\": %s.",
                            node->server->node->name, node->failure->message);
    ARRAY_FOREACH(const Heap, heap, node->failure ? NULL : stacks->heaps.all)
        if (heap->profile && heap->counted.server == node->server)
            record_heap(heap, writer);
}

static void finish_stacks(gpointer state, const Observed *observed)
{
    Stacks *stacks = state;
    ARRAY_FOREACH(Node, node, observed->has_succeeded ? stacks->nodes : NULL)
        record_node(stacks, node);
    ARRAY_FOREACH(Heap, heap, stacks->heaps.all)
        g_clear_pointer(&heap->profile, profile_free);
    totals_clear(&stacks->heaps);
    g_ptr_array_unref(stacks->nodes);
    g_free(stacks);
}

static const Collector stacks_collector = {.start = start_stacks,
                                           .tick = attach,
                                           .begin_stretch = begin_stretch,
                                           .end_stretch = end_stretch,
                                           .begin_span = begin_span,
                                           .end_span = end_span,
                                           .pass_query = pass_query,
                                           .after_start = after_start,
                                           .finish = finish_stacks};

const Instrument perf_instrument = {.name = INSTRUMENT_PERF,
                                    .option = "--profile",
                                    .flavour = FLAVOUR_PLAIN,
                                    .facts_kind = FACTS_PROFILE,
                                    .check = perf_check,
                                    .collector = &stacks_collector};
