#include "cli/memory.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/platform.h"
#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* This allocates nothing, and so may be called from a signal handler. DETAIL may be NULL. */
static void end(const char *detail)
{
    const char *parts[] = {"pgverdict: error: out of memory or threads\n",
                           detail ? "pgverdict: detail: " : NULL, detail, "\n", NULL};
    for (const char **part = parts; *part; part++)
        file_write_all(STDERR_FILENO, *part, strlen(*part));
    _exit(EXIT_FAILED);
}

/* GLib keeps this level for what it cannot get from the system. A misuse of it is only critical. */
static void on_glib_error(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                          const char *message, gpointer data G_GNUC_UNUSED)
{
    end(message);
}

/* With no room left even for its message, GLib only aborts. */
static void on_abort(int number G_GNUC_UNUSED)
{
    if (errno == ENOMEM)
        end(NULL);
}

void memory_end_cleanly(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
}

/*
 * The heap is made to grow in one large step, so that the advice can cover all of it, and both
 * large blocks and those of other threads are taken from there. Unused pages cost only address
 * space, so the step is left out where that is limited.
 */
void memory_prefer_huge_pages(void)
{
#ifdef __GLIBC__
    enum { STEP_BYTES = 96 * MEBIBYTE, LARGEST_IN_HEAP = 32 * MEBIBYTE };
    mallopt(M_ARENA_MAX, 1);
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur != RLIM_INFINITY)
        return;
    mallopt(M_TOP_PAD, STEP_BYTES);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    g_autofree char *start = g_try_malloc(MEBIBYTE);
    if (start)
        platform_prefer_huge_pages(start, STEP_BYTES);
#endif
}
