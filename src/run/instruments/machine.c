/* How much of the machine's CPU time went to other programs while the steps ran, timed or not. */
#include "base/platform.h"
#include "run/instruments/counted.h"

#include <math.h>
#include <unistd.h>

enum { LEAST_SECONDS = 2 }; /* below this, clock ticks are too coarse */

typedef struct {
    gint64 time;
    MachineCpu machine;
    double own_seconds; /* of the harness and all below it, which includes our servers */
} Usage;

static Usage read_usage(void)
{
    return (Usage){.time = g_get_monotonic_time(),
                   .machine = platform_machine_cpu(),
                   .own_seconds = platform_family_cpu_seconds(getpid())};
}

static gpointer start_machine(const Observed *observed G_GNUC_UNUSED)
{
    Usage usage = read_usage();
    return g_memdup2(&usage, sizeof usage);
}

static void finish_machine(gpointer state, const Observed *observed)
{
    g_autofree Usage *start = state;
    Usage end = read_usage();
    double total = end.machine.total - start->machine.total;
    if (end.time - start->time < LEAST_SECONDS * G_TIME_SPAN_SECOND || !(total > 0))
        return;
    double outside =
        end.machine.busy - start->machine.busy - (end.own_seconds - start->own_seconds);
    /* The work of a server that is not ours cannot be told from a stranger's. */
    ARRAY_FOREACH(const Server, server, observed->servers)
        if (!server->data)
            outside = NAN;
    counted_record(observed, &(Counted){0}, "cpu_steal", "%",
                   round(1000 * (end.machine.steal - start->machine.steal) / total) / 10);
    counted_record(observed, &(Counted){0}, "cpu_outside", "%",
                   outside < 0 ? 0 : round(1000 * outside / total) / 10);
}

const Collector machine_collector = {.start = start_machine, .finish = finish_machine};
