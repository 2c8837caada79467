/*
 * The kernel counts how long a process has waited for a processor, but not for whom. A wait behind
 * a parallel worker, a background process or our own client is part of the result. So all the CPU
 * time of those is set against the wait, and only the rest is certain to be the work of strangers.
 */
#include "run/steps/starvation.h"

#include <math.h>

/* The user and the system time of processes that have ended each come in ticks of 10 ms. */
#define REAPED_ERROR_SECONDS 0.02

static double own_cpu_seconds(const GPtrArray *servers)
{
    double seconds = (double)platform_thread_cpu_microseconds() / G_USEC_PER_SEC;
    ARRAY_FOREACH(const Server, server, servers)
        seconds += server->pid ? platform_brood_cpu_seconds(server->pid) : NAN;
    return seconds;
}

static double reaped_faults(const GPtrArray *servers)
{
    double faults = 0;
    ARRAY_FOREACH(const Server, server, servers)
        faults += server->pid ? platform_reaped_faults(server->pid) : NAN;
    return faults;
}

/* Under `parallel`, the clients of the other branches are load that the experiment asks for. */
Starvation starvation_prepare(const StepThread *thread, const Server *server,
                              const PGconn *connection)
{
    const StepContext *context = thread->context;
    if (!connection || !server->data || !context->is_measured ||
        thread->connections != context->sessions ||
        run_provenance(context->writer->run)->instrument)
        return (Starvation){0};
    const GPtrArray *servers = context->deployment->servers;
    pid_t backend = PQbackendPID(connection);
    return (Starvation){.servers = servers,
                        .backend = backend,
                        .reaped_faults = reaped_faults(servers),
                        .own_seconds = own_cpu_seconds(servers),
                        .before_waking = platform_process_schedule(backend)};
}

void starvation_start(Starvation *starvation)
{
    starvation->start = g_get_monotonic_time();
    if (starvation->backend)
        starvation->at_start = platform_process_schedule(starvation->backend);
}

double starvation_end(const Starvation *starvation, double timed)
{
    if (!starvation->backend)
        return 0;
    ProcessSchedule end = platform_process_schedule(starvation->backend);
    double untimed =
        (double)(g_get_monotonic_time() - starvation->start) / G_USEC_PER_SEC - timed / 1000;
    double others = own_cpu_seconds(starvation->servers) - starvation->own_seconds -
                    (end.running - starvation->before_waking.running);
    if (reaped_faults(starvation->servers) != starvation->reaped_faults)
        others += REAPED_ERROR_SECONDS;
    double lost = end.waiting - starvation->at_start.waiting - others - untimed;
    /* A wait is counted when it ends, so one that began before the start is in there whole. */
    double not_running = timed / 1000 - (end.running - starvation->at_start.running);
    return lost > 0 && not_running > 0 ? floor(1e6 * fmin(lost, not_running)) / 1000 : 0;
}
