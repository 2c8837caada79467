/* How the steps' threads take turns. A turn ends once every thread is waiting for the next. */
#include "run/steps/step.h"

#include <signal.h>

static void report_if_all_wait(StepContext *context)
{
    if (context->waiting->len == (guint)context->threads)
        g_async_queue_push(context->inbox, context);
}

void step_context_count_threads(StepContext *context, int change)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    context->threads += change;
    report_if_all_wait(context);
}

static void signal_clients(const StepContext *context, int signal_number)
{
    ARRAY_FOREACH(const StepThread, thread, context->waiting)
        if (thread->client > 0)
            kill(-thread->client, signal_number);
}

void step_context_end_turn(StepContext *context)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    signal_clients(context, SIGSTOP);
    context->last_pause.from = g_get_monotonic_time();
}

void step_context_start_turn(StepContext *context)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    /*
     * The time is taken before the signal, since a client that wakes may take this thread's
     * processor.
     */
    context->last_pause.to = g_get_monotonic_time();
    signal_clients(context, SIGCONT);
    context->paused += context->last_pause.to - context->last_pause.from;
    g_ptr_array_set_size(context->waiting, 0);
    context->turn++;
    g_cond_broadcast(&context->turn_started);
}

gint64 step_context_paused(StepContext *context)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    return context->paused;
}

Pause step_await_turn(StepThread *thread)
{
    StepContext *context = thread->context;
    if (!context->turns.sides)
        return (Pause){0};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&context->lock);
    g_ptr_array_add(context->waiting, thread);
    report_if_all_wait(context);
    for (int turn = context->turn; turn == context->turn;)
        g_cond_wait(&context->turn_started, &context->lock);
    Pause pause = context->last_pause;
    thread->unmeasured += pause.to - pause.from;
    thread->deadline.at += pause.to - pause.from;
    return pause;
}
