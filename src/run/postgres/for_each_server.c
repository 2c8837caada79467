#include "run/postgres/for_each_server.h"

#include "process/at_once.h"

typedef struct {
    ServerTask task;
    Server *server;
    GError *failure;
} Share;

static void do_share(gpointer item, gconstpointer data)
{
    Share *share = item;
    share->task(share->server, data, &share->failure);
}

gboolean for_each_server(const GPtrArray *servers, ServerTask task, gconstpointer data,
                         GError **error)
{
    g_autoptr(GPtrArray) shares = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(Server, server, servers)
        g_ptr_array_add(shares, g_memdup2(&(Share){.task = task, .server = server}, sizeof(Share)));
    at_once(shares, do_share, data);
    gboolean is_ok = TRUE;
    ARRAY_FOREACH(const Share, share, shares)
        if (share->failure) {
            g_propagate_error(is_ok ? error : NULL, share->failure);
            is_ok = FALSE;
        }
    return is_ok;
}
