/*
 * The kernel counts how long a process has waited for a processor, but not for whom. A wait behind
 * a parallel worker, a background process or our own client is part of the result. So all the CPU
 * time of those is set against the wait, and only the rest is certain to be the work of strangers.
 */
#include "run/steps/step.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "model/starved.h"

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

/* The first sql step of STEP, if all its work is such steps on one shared session; or NULL. */
static const Step *find_lone_session(const Step *step)
{
    g_autoptr(GPtrArray) steps = step_flatten(step);
    const Step *first = NULL;
    ARRAY_FOREACH(const Step, one, steps) {
        if (one->verb == &group_verb || one->verb == &repeat_verb)
            continue;
        first = first ? first : one;
        if (one->verb != &sql_verb || one->sql_files || one->node != first->node ||
            !text_equal(one->database, first->database))
            return NULL;
    }
    return first;
}

Starvation starvation_prepare_step(StepThread *thread, const Step *step)
{
    gint64 start = g_get_monotonic_time();
    const Step *sql = find_lone_session(step);
    if (!sql)
        return (Starvation){0};
    Target target = step_target(thread, sql);
    Starvation starvation =
        starvation_prepare(thread, target.server,
                           connections_open(thread->connections, target, &thread->deadline, NULL));
    step_discount_since(thread, start);
    return starvation;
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

double starvation_end_step(StepThread *thread, const Step *step, const Starvation *starvation,
                           double timed)
{
    gint64 start = g_get_monotonic_time();
    double starved = starvation_end(starvation, timed);
    RunFolderWriter *writer = thread->context->writer;
    if (starved > 0) {
        g_autofree char *name = g_strdup_printf("starved-%d.json", step->yaml->line);
        g_autofree char *text =
            g_strdup_printf("{\"milliseconds\": %s, \"starved_milliseconds\": %s}\n",
                            number_fixed(timed, 3).text, number_fixed(starved, 3).text);
        const char *path = run_folder_new_path(writer, name);
        if (file_write(path, text, -1, NULL))
            step_add_file(thread, step, path, ROLE_ATTACHMENT);
    }
    if (100 * starved > NOTED_STARVED_PERCENT * timed)
        run_folder_add_note(writer, STARVED_NOTE);
    step_discount_since(thread, start);
    return starved;
}
