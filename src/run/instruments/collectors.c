#include "run/instruments/collectors.h"

/* They begin in this order and end in reverse, so that none counts the work of an earlier one. */
static const Collector *const usual[] = {&waits_collector, &counters_collector, &lag_collector,
                                         &memory_collector, &machine_collector};

struct Collectors {
    const Collector *const *table;
    size_t count;
    GMutex lock; /* since the steps' threads call too */
    gpointer states[G_N_ELEMENTS(usual)];
};

Collectors *collectors_start(const Observed *observed, const Instrument *instrument)
{
    Collectors *collectors = g_new(Collectors, 1);
    if (instrument)
        *collectors = (Collectors){.table = &instrument->collector, .count = 1};
    else
        *collectors = (Collectors){.table = usual, .count = G_N_ELEMENTS(usual)};
    g_mutex_init(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        collectors->states[i] = collectors->table[i]->start(observed);
    return collectors;
}

gboolean collectors_tick(Collectors *collectors, const Look *look, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    const Collector *const *table = collectors->table;
    for (size_t i = 0; i < collectors->count; i++) {
        gboolean is_due = collectors->states[i] && table[i]->tick && table[i]->is_frequent == !look;
        if (is_due && !table[i]->tick(collectors->states[i], look, error))
            return FALSE;
    }
    return TRUE;
}

void collectors_begin_stretch(Collectors *collectors, const Stretch *stretch)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        if (collectors->states[i] && collectors->table[i]->begin_stretch)
            collectors->table[i]->begin_stretch(collectors->states[i], stretch);
}

void collectors_end_stretch(Collectors *collectors, const Stretch *stretch)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = collectors->count; i-- > 0;)
        if (collectors->states[i] && collectors->table[i]->end_stretch)
            collectors->table[i]->end_stretch(collectors->states[i], stretch);
}

void collectors_begin_span(Collectors *collectors, const Span *span)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        if (collectors->states[i] && collectors->table[i]->begin_span)
            collectors->table[i]->begin_span(collectors->states[i], span);
}

void collectors_end_span(Collectors *collectors, const Span *span)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = collectors->count; i-- > 0;)
        if (collectors->states[i] && collectors->table[i]->end_span)
            collectors->table[i]->end_span(collectors->states[i], span);
}

void collectors_rest(Collectors *collectors, const Server *server, int pid)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        if (collectors->states[i] && collectors->table[i]->rest)
            collectors->table[i]->rest(collectors->states[i], server, pid);
}

void collectors_make_way(Collectors *collectors)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        if (collectors->states[i] && collectors->table[i]->make_way)
            collectors->table[i]->make_way(collectors->states[i]);
}

void collectors_pass_query(Collectors *collectors, const Stretch *query, double planning_ms)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        if (collectors->states[i] && collectors->table[i]->pass_query)
            collectors->table[i]->pass_query(collectors->states[i], query, planning_ms);
}

void collectors_after_start(Collectors *collectors, const Server *server)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    for (size_t i = 0; i < collectors->count; i++)
        if (collectors->states[i] && collectors->table[i]->after_start)
            collectors->table[i]->after_start(collectors->states[i], server);
}

void collectors_before_restart(Collectors *collectors, const Server *server, gboolean is_crash)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&collectors->lock);
    const Collector *const *table = collectors->table;
    for (size_t i = collectors->count; i-- > 0;)
        if (collectors->states[i] && table[i]->before_restart)
            table[i]->before_restart(collectors->states[i], server, is_crash);
}

void collectors_finish(Collectors *collectors, const Observed *observed)
{
    const Collector *const *table = collectors->table;
    for (size_t i = collectors->count; i-- > 0;)
        if (collectors->states[i])
            table[i]->finish(collectors->states[i], observed);
    g_mutex_clear(&collectors->lock);
    g_free(collectors);
}
