#include "process/strays.h"

#include "base/platform.h"

#include <signal.h>

struct Strays {
    Janitor *janitor;
    char *mark; /* NULL if daemons are left alone */

    GMutex lock;           /* for what follows */
    GArray *groups;        /* pid_t, of those that may still have a member */
    gboolean has_commands; /* at least one command has run */
    gboolean may_be_alive; /* a command has run since a search last found nothing */
};

Strays *strays_new(Janitor *janitor, gboolean claims_daemons)
{
    g_autofree char *id = g_uuid_string_random();
    Strays *strays = g_new(Strays, 1);
    *strays = (Strays){.janitor = janitor,
                       .mark = claims_daemons ? g_strconcat(janitor_mark(janitor), id, NULL) : NULL,
                       .groups = g_array_new(FALSE, FALSE, sizeof(pid_t))};
    g_mutex_init(&strays->lock);
    return strays;
}

void strays_free(Strays *strays)
{
    /* Look again, since a search misses a daemon that is in the middle of an exec. */
    strays->may_be_alive = strays->has_commands;
    strays_signal(strays, SIGKILL);
    for (guint i = 0; i < strays->groups->len; i++)
        janitor_forget(strays->janitor, g_array_index(strays->groups, pid_t, i));
    g_mutex_clear(&strays->lock);
    g_array_unref(strays->groups);
    g_free(strays->mark);
    g_free(strays);
}

const char *strays_mark(const Strays *strays)
{
    return strays->mark ? strays->mark : "";
}

void strays_adopt(Strays *strays, pid_t group)
{
    g_assert(group > 1);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&strays->lock);
    strays->has_commands = strays->may_be_alive = TRUE;
    if (kill(-group, 0) == 0)
        g_array_append_val(strays->groups, group);
}

/* A search reads every process's environment, which is too slow to repeat at each turn in vain. */
gboolean strays_signal(Strays *strays, int signal_number)
{
    if (!strays->may_be_alive)
        return FALSE;
    for (guint i = strays->groups->len; i-- > 0;) {
        pid_t group = g_array_index(strays->groups, pid_t, i);
        if (kill(-group, signal_number) == 0)
            continue;
        janitor_forget(strays->janitor, group);
        g_array_remove_index_fast(strays->groups, i);
    }
    gboolean has_marked = strays->mark && platform_signal_marked(strays->mark, signal_number);
    strays->may_be_alive = has_marked || strays->groups->len > 0;
    return strays->may_be_alive;
}
