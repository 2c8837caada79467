#include "process/at_once.h"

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
