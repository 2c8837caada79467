/* The calls that differ between Linux, FreeBSD and macOS. */
#pragma once

#include <glib.h>

/* Has SIGNAL_NUMBER sent to this process when its parent dies. Does nothing on macOS. */
void platform_die_with_parent(int signal_number);

/* Keeps this process on CPUS, a list such as "0-3,8". Safe between fork and exec. Linux only. */
gboolean platform_pin(const char *cpus);
