/* How long to wait. Every wait in the harness has a deadline, and ends at once on Ctrl-C. */
#pragma once

#include <glib.h>

typedef struct {
    gint64 at;             /* on the monotonic clock, in microseconds */
    double seconds;        /* as granted, for the message */
    const gint *cancelled; /* set from another thread to end the wait; may be NULL */
} Deadline;

/* Makes SIGINT, SIGTERM and SIGHUP end every wait. A second one ends the program. */
void deadline_catch_signals(void);
gboolean deadline_is_interrupted(void);

/* Grows by one or more whenever the program has been stopped, or the machine asleep. */
double deadline_suspensions(void);

/* SECONDS from now, or what is left of OUTER if that is less. OUTER may be NULL. */
Deadline deadline_new(const Deadline *outer, double seconds);

/* Fails once there is no more waiting to be done. WHAT is the thing that "did not finish". */
gboolean deadline_check(const Deadline *deadline, const char *what, GError **error);

/* Waits until the descriptor FD has one of poll()'s EVENTS. Fails as deadline_check() does. */
gboolean deadline_poll(const Deadline *deadline, int fd, short events, const char *what,
                       GError **error);

/*
 * Sleeps, and then does deadline_check(). The sleep is 1/200 of the time SINCE the wait began, so a
 * timed wait overshoots by about 0.5% at most.
 */
gboolean deadline_nap(const Deadline *deadline, gint64 since, const char *what, GError **error);
