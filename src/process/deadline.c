#include "process/deadline.h"

#include "base/error.h"
#include "base/number.h"
#include "base/platform.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>

enum { SHORTEST_NAP = 1000, LONGEST_NAP = 100000, POLL_MS = 200 };

static atomic_int interrupted, continued;

static void note_signal(int number G_GNUC_UNUSED)
{
    interrupted = 1;
}

static void note_continuation(int number G_GNUC_UNUSED)
{
    continued++;
}

double deadline_suspensions(void)
{
    return continued + platform_slept_seconds();
}

void deadline_catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
                     hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = note_continuation, .sa_flags = SA_RESTART},
              NULL);
    /* Under nohup it is ignored, and must stay so. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    /* A pager that quits must not end a night's work. */
    signal(SIGPIPE, SIG_IGN);
}

gboolean deadline_is_interrupted(void)
{
    return interrupted;
}

Deadline deadline_new(const Deadline *outer, double seconds)
{
    Deadline own = {.at = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC),
                    .seconds = seconds,
                    .cancelled = outer ? outer->cancelled : NULL};
    return outer && outer->at < own.at ? *outer : own;
}

gboolean deadline_check(const Deadline *deadline, const char *what, GError **error)
{
    if (interrupted || (deadline->cancelled && g_atomic_int_get(deadline->cancelled)))
        return error_system(error, "interrupted");
    if (g_get_monotonic_time() < deadline->at)
        return TRUE;
    return error_system(error, "%s did not finish within %s", what,
                        number_span(deadline->seconds).text);
}

gboolean deadline_poll(const Deadline *deadline, int fd, short events, const char *what,
                       GError **error)
{
    while (deadline_check(deadline, what, error))
        if (poll(&(struct pollfd){.fd = fd, .events = events}, 1, POLL_MS) > 0)
            return TRUE;
    return FALSE;
}

gboolean deadline_nap(const Deadline *deadline, gint64 since, const char *what, GError **error)
{
    gint64 share = (g_get_monotonic_time() - since) / 200;
    g_usleep(CLAMP(share, SHORTEST_NAP, LONGEST_NAP));
    return deadline_check(deadline, what, error);
}
