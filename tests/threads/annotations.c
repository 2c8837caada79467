/*
 * Tells ThreadSanitizer about GLib's locks, which it cannot see: they are futexes, in a library
 * that is not instrumented. `make test-threads` has the linker send our calls here. Each says only
 * what the real function guarantees, so a missing lock is still reported.
 */
#include <glib.h>

/* NOLINTBEGIN(clang-diagnostic-reserved-identifier): the linker and the sanitizer choose these */
void __tsan_acquire(void *address);
void __tsan_release(void *address);
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, gpointer item)
{
    __tsan_release(item);
    /* The queue allocates a link under its own lock, which the taker frees before we can tell. */
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    __real_g_async_queue_push(queue, item);
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
}

WRAP(gpointer, g_async_queue_pop, GAsyncQueue *queue)
{
    gpointer item = __real_g_async_queue_pop(queue);
    __tsan_acquire(item);
    return item;
}

WRAP(gpointer, g_async_queue_timeout_pop, GAsyncQueue *queue, guint64 microseconds)
{
    gpointer item = __real_g_async_queue_timeout_pop(queue, microseconds);
    if (item)
        __tsan_acquire(item);
    return item;
}

WRAP(gboolean, g_once_init_enter, void *location)
{
    gboolean is_first = __real_g_once_init_enter(location);
    __tsan_acquire(location);
    return is_first;
}

WRAP(void, g_once_init_leave, void *location, gsize result)
{
    __tsan_release(location);
    __real_g_once_init_leave(location, result);
}
/* NOLINTEND(clang-diagnostic-reserved-identifier) */
