/*
 * The most private memory that each of our servers held at once. A long span is sampled. For any
 * span, the kernel's peak of each process gives a lower and an upper bound. A span that is too
 * short to sample gets a figure only if those are close.
 */
#include "base/platform.h"
#include "model/counters.h"
#include "run/instruments/counted.h"

#include <math.h>

/*
 * The pause after a sample is this many times as long as the sample took, since a thousand backends
 * take long to add up.
 */
enum { REST_FACTOR = 200 };

enum { LEAST_TICKS = 10 }; /* of a span whose samples are enough */

/* How far above the figure the upper bound may be. */
static const double TOLERANCE = 1.1;

typedef struct {
    Counted counted;
    double least, most;
} Peak;

typedef struct {
    int pid;
    double shared_bytes;
} Process;

/* One server in the span that is open. */
typedef struct {
    Peak *peak; /* NULL if it takes no part */
    pid_t postmaster;
    double reaped;
    GArray *processes; /* Process, as the span began */
} Watch;

typedef struct {
    const Observed *observed;
    Totals peaks;
    Watch *watches;
    int ticks, samples; /* in this span */
    gint64 next_sample;
} Memory;

static gpointer start_memory(const Observed *observed)
{
    Memory memory = {.observed = observed,
                     .peaks = totals_new(sizeof(Peak)),
                     .watches = g_new0(Watch, observed->servers->len)};
    return g_memdup2(&memory, sizeof memory);
}

static gboolean sample_memory(gpointer state, const Look *look G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    Memory *memory = state;
    gint64 start = g_get_monotonic_time();
    memory->ticks++;
    if (start < memory->next_sample)
        return TRUE;
    /*
     * The cost of a sample is taken from this thread's CPU time, so that a busy machine gets no
     * fewer samples.
     */
    gint64 used = platform_thread_cpu_microseconds();
    ARRAY_FOREACH(const Server, server, memory->observed->servers) {
        Peak *peak = memory->watches[server_index].peak;
        if (peak && server->pid)
            peak->least = fmax(peak->least, platform_family_private_bytes(server->pid));
    }
    memory->samples++;
    memory->next_sample = start + REST_FACTOR * (platform_thread_cpu_microseconds() - used);
    return TRUE;
}

/* The ids of the postmaster and its children, or NULL. */
static GArray *list_family(const Server *server)
{
    GArray *family = server->pid ? platform_children(server->pid) : NULL;
    return family ? g_array_append_vals(family, &(int){server->pid}, 1) : NULL;
}

static void begin_watch(Watch *watch, const Server *server, Peak *peak)
{
    *watch = (Watch){.peak = peak,
                     .postmaster = server->pid,
                     .reaped = platform_reaped_faults(server->pid),
                     .processes = g_array_new(FALSE, FALSE, sizeof(Process))};
    g_autoptr(GArray) family = list_family(server);
    for (guint i = 0; family && i < family->len; i++) {
        int pid = g_array_index(family, int, i);
        Process process = {pid, platform_reset_peak(pid) ? platform_process_memory(pid).shared_bytes
                                                         : NAN};
        g_array_append_val(watch->processes, process);
    }
}

static void begin_span(gpointer state, const Span *span)
{
    Memory *memory = state;
    memory->ticks = memory->samples = 0;
    ARRAY_FOREACH(const Server, server, memory->observed->servers)
        if (server->pid && (!span->query || server == span->server))
            begin_watch(&memory->watches[server_index], server,
                        totals_of(&memory->peaks, server, span->suite, span->query));
}

/* 0 for one that has started since. */
static double shared_at_start(const Watch *watch, int pid)
{
    for (guint i = 0; i < watch->processes->len; i++)
        if (g_array_index(watch->processes, Process, i).pid == pid)
            return g_array_index(watch->processes, Process, i).shared_bytes;
    return 0;
}

/*
 * The kernel's peak of a process includes its shared pages. How many it had at the peak is only
 * known to lie between its amounts at the start and at the end. Processes need not have peaked
 * together. One that has ended leaves no peak, and then there is no upper bound.
 */
static void end_watch(const Watch *watch, const Server *server, gboolean is_sampled)
{
    double held = 0, largest_rise = 0, most = 0;
    g_autoptr(GArray) family = list_family(server);
    for (guint i = 0; family && i < family->len; i++) {
        int pid = g_array_index(family, int, i);
        ProcessMemory now = platform_process_memory(pid);
        double shared = shared_at_start(watch, pid);
        held += fmax(now.private_bytes, 0);
        if (!isnan(shared))
            largest_rise = fmax(largest_rise, now.peak_bytes - fmax(shared, now.shared_bytes) -
                                                  now.private_bytes);
        most += now.peak_bytes - shared;
    }
    if (isnan(most) || server->pid != watch->postmaster ||
        platform_reaped_faults(server->pid) != watch->reaped)
        most = INFINITY;
    watch->peak->least = fmax(watch->peak->least, held + largest_rise);
    if (!is_sampled)
        watch->peak->most = fmax(watch->peak->most, most);
}

static void end_span(gpointer state, const Span *span G_GNUC_UNUSED)
{
    Memory *memory = state;
    ARRAY_FOREACH(const Server, server, memory->observed->servers) {
        Watch *watch = &memory->watches[server_index];
        if (!watch->peak)
            continue;
        end_watch(watch, server, memory->ticks >= LEAST_TICKS && memory->samples > 1);
        g_array_unref(watch->processes);
        watch->peak = NULL;
    }
}

static void pass_query(gpointer state, const Stretch *query, double planning_ms G_GNUC_UNUSED)
{
    Memory *memory = state;
    totals_pass_query(&memory->peaks, memory->observed, query);
}

static void finish_memory(gpointer state, const Observed *observed)
{
    Memory *memory = state;
    ARRAY_FOREACH(const Peak, peak, memory->peaks.all)
        if (peak->least > 0 && peak->most <= TOLERANCE * peak->least)
            counted_record(observed, &peak->counted, PEAK_MEMORY_METRIC, "bytes", peak->least);
    totals_clear(&memory->peaks);
    g_free(memory->watches);
    g_free(memory);
}

const Collector memory_collector = {.start = start_memory,
                                    .tick = sample_memory,
                                    .is_frequent = TRUE,
                                    .begin_span = begin_span,
                                    .end_span = end_span,
                                    .pass_query = pass_query,
                                    .finish = finish_memory};
