#include "analysis/parallel.h"

#include <stdatomic.h>

/* Starting a thread, and filling its own caches of quantiles, costs as much as many items do. */
enum { LEAST_ITEMS_A_THREAD = 2000, MOST_THREADS = 4 };

/* Threads take a few items at a time, so that a slow one simply does fewer. */
enum { ITEMS_A_TURN = 64 };

typedef struct {
    const GPtrArray *items;
    ItemTask task;
    atomic_uint next; /* the first item that no thread has taken */
} Work;

static void do_work(gpointer shared, gconstpointer data)
{
    Work *work = shared;
    guint count = work->items->len;
    for (guint first; (first = atomic_fetch_add(&work->next, ITEMS_A_TURN)) < count;)
        for (guint i = first; i < MIN(first + ITEMS_A_TURN, count); i++)
            work->task(work->items->pdata[i], data);
}

void parallel_for_each(const GPtrArray *items, ItemTask task, gconstpointer data)
{
    Work work = {.items = items, .task = task};
    guint threads = MIN(items->len / LEAST_ITEMS_A_THREAD, MOST_THREADS);
    threads = threads > 1 ? MIN(threads, g_get_num_processors()) : 1;
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    while (workers->len < threads)
        g_ptr_array_add(workers, &work);
    at_once(workers, do_work, data);
}
