#include "process/at_once.h"

#include <stdatomic.h>

typedef struct {
    ItemTask task;
    gpointer item;
    gconstpointer data;
    GThread *thread;
} Share;

static gpointer do_share(gpointer data)
{
    const Share *share = data;
    share->task(share->item, share->data);
    return NULL;
}

void at_once(const GPtrArray *items, ItemTask task, gconstpointer data)
{
    g_autofree Share *shares = g_new(Share, items->len);
    for (guint i = 1; i < items->len; i++) {
        shares[i] = (Share){.task = task, .item = items->pdata[i], .data = data};
        shares[i].thread = g_thread_new("share", do_share, &shares[i]);
    }
    if (items->len)
        task(items->pdata[0], data);
    for (guint i = 1; i < items->len; i++)
        g_thread_join(shares[i].thread);
}

typedef struct {
    const GPtrArray *items;
    ItemTask task;
    guint portion;    /* how many items a thread takes at a time */
    atomic_uint next; /* the first item that no thread has taken */
} Work;

static void do_work(gpointer shared, gconstpointer data)
{
    Work *work = shared;
    guint count = work->items->len;
    for (guint first; (first = atomic_fetch_add(&work->next, work->portion)) < count;)
        for (guint i = first; i < MIN(first + work->portion, count); i++)
            work->task(work->items->pdata[i], data);
}

void at_once_on_processors(const GPtrArray *items, guint most_threads, ItemTask task,
                           gconstpointer data)
{
    /* With many portions, a slow thread simply takes fewer. */
    enum { PORTIONS = 128 };
    Work work = {.items = items, .task = task, .portion = MAX(1, items->len / PORTIONS)};
    guint threads = most_threads > 1 ? MIN(most_threads, g_get_num_processors()) : 1;
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    while (workers->len < threads)
        g_ptr_array_add(workers, &work);
    at_once(workers, do_work, data);
}
