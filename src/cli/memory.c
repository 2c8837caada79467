#include "cli/memory.h"

#include "base/file.h"
#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void end(void)
{
    static const char message[] = "pgverdict: error: out of memory\n";
    file_write_all(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILED);
}

/* Jansson would otherwise go on without the value, and write a document that only looks whole. */
static void *allocate_or_end(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        end();
    return memory;
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          gpointer data)
{
    if (strstr(message, "failed to allocate") || strstr(message, "creating thread"))
        end();
    g_log_default_handler(domain, level, message, data);
}

/* With no room left even for its message, GLib only aborts. */
static void on_abort(int number G_GNUC_UNUSED)
{
    if (errno == ENOMEM)
        end();
}

void memory_end_cleanly(void)
{
    json_set_alloc_funcs(allocate_or_end, free);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
}
