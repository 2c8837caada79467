#include "base/platform.h"

#include <stdlib.h>
#include <unistd.h>

#if defined(__linux__)
#include <sched.h>
#include <sys/prctl.h>
#elif defined(__FreeBSD__)
#include <sys/procctl.h>
#endif

void platform_die_with_parent(int signal_number G_GNUC_UNUSED)
{
#if defined(__linux__)
    prctl(PR_SET_PDEATHSIG, signal_number);
#elif defined(__FreeBSD__)
    procctl(P_PID, 0, PROC_PDEATHSIG_CTL, &signal_number);
#endif
}

gboolean platform_pin(const char *cpus G_GNUC_UNUSED)
{
#if defined(__linux__)
    cpu_set_t set;
    CPU_ZERO(&set);
    for (char *next = (char *)cpus; *next; next += *next == ',') {
        if (!g_ascii_isdigit(*next))
            return FALSE;
        long first = strtol(next, &next, 10);
        long last = *next == '-' ? strtol(next + 1, &next, 10) : first;
        for (long cpu = first; cpu <= last && cpu < CPU_SETSIZE; cpu++)
            CPU_SET(cpu, &set);
    }
    return sched_setaffinity(0, sizeof set, &set) == 0;
#else
    return FALSE;
#endif
}
