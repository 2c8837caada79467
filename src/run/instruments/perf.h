/* Linux perf: sampling the stacks of a server's processes. */
#pragma once

#include "model/profile.h"

/* Fails, saying what to install or set, unless perf may sample here. */
gboolean perf_check(GError **error);

typedef struct Recording Recording;

/* The samples a second that get enough of them out of CPU_SECONDS of work. */
int perf_hertz(double cpu_seconds);

/*
 * Follows PID, its children and all that they start, and is switched off at first.
 * The samples go to PATH. For the main thread, whose death perf must not outlive.
 */
Recording *perf_start(int pid, int hertz, const char *path, GError **error);

/* Switches sampling on or off, and returns once perf has confirmed that or has ended. */
void perf_switch(const Recording *recording, gboolean is_on);

/* Ends perf, unless it has ended with its processes. */
void perf_stop(Recording *recording);

/* The profile that a sample from TIME, on the monotonic clock, belongs to; or NULL. */
typedef Profile *ProfileAt(gint64 time, gconstpointer data);

/* Stops RECORDING and hands out its samples. */
gboolean perf_fold(Recording *recording, ProfileAt *profile_at, gconstpointer data, GError **error);

/* Stops RECORDING if need be, and removes its file. */
void perf_free(Recording *recording);
