#include "cli/pulse.h"

#include <glib.h>

typedef struct {
    Beat beat;
    GAsyncQueue *started;
    GAsyncQueue *stop; /* any item ends the thread */
    GThread *thread;
} Pulse;

static Pulse pulse;

static gpointer keep_beating(gpointer started)
{
    g_async_queue_push(started, &pulse);
    gint64 start = g_get_monotonic_time();
    while (!g_async_queue_timeout_pop(pulse.stop, G_USEC_PER_SEC))
        pulse.beat((int)((g_get_monotonic_time() - start) / G_USEC_PER_SEC));
    return NULL;
}

void pulse_start(Beat beat)
{
    pulse_stop();
    pulse = (Pulse){.beat = beat, .stop = g_async_queue_new()};
    pulse.started = g_async_queue_new();
    pulse.thread = g_thread_new("pulse", keep_beating, pulse.started);
    /* A thread takes locks as it starts, and a janitor that was forked then could wait for ever. */
    g_async_queue_pop(pulse.started);
}

void pulse_stop(void)
{
    if (!pulse.thread)
        return;
    g_async_queue_push(pulse.stop, &pulse);
    g_thread_join(g_steal_pointer(&pulse.thread));
    g_async_queue_unref(pulse.started);
    g_async_queue_unref(pulse.stop);
}
