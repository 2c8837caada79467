#include "plan/steps/wait.h"
#include "run/postgres/replication.h"
#include "run/steps/watching.h"

static gboolean poll_until_over(StepThread *thread, const Step *step, GError **error)
{
    const WaitOptions *wait = step->options;
    Replication replication = {.connections = thread->connections,
                               .servers = thread->context->deployment->servers,
                               .expected = thread->context->links,
                               .deadline = &thread->deadline};
    if (wait->kind == WAIT_READY)
        return replication_await_ready(&replication, error);
    if (wait->kind == WAIT_CAUGHT_UP)
        return replication_await_caught_up(&replication, TRUE, error);
    gint64 since = g_get_monotonic_time();
    gboolean is_true = FALSE;
    do {
        if (!step_ask_if_true(thread, step, &is_true, error))
            return FALSE;
    } while (!is_true && deadline_nap(&thread->deadline, since, "the wait", error));
    return is_true;
}

static gboolean run_wait(StepThread *thread, const Step *step, GError **error)
{
    if (thread->context->is_measured && run_folder_is_counted(thread->context->writer))
        return watching_wait(thread, step, poll_until_over, error);
    return poll_until_over(thread, step, error);
}

static void connect_ahead(StepThread *thread, const Step *step)
{
    const WaitOptions *wait = step->options;
    if (wait->kind == WAIT_UNTIL) {
        connections_open(thread->connections, step_target(thread, step), &thread->deadline, NULL);
        return;
    }
    ARRAY_FOREACH(const Server, server, thread->context->deployment->servers)
        connections_open(thread->connections, (Target){.server = server}, &thread->deadline, NULL);
}

const Action wait_action = {.verb = &wait_verb, .run = run_wait, .connect_ahead = connect_ahead};
