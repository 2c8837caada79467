#include "base/platform.h"

#include "base/file.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#if defined(__linux__)
#include <mntent.h>
#include <sched.h>
#include <sys/prctl.h>
#else
#include <sys/param.h>

#include <sys/mount.h>
#include <sys/sysctl.h>
#endif
#if defined(__FreeBSD__)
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

int platform_processors(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

void platform_sync(const char *path G_GNUC_UNUSED)
{
#if defined(__linux__)
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        syncfs(fd);
        close(fd);
    }
#else
    sync();
#endif
}

const char *platform_setting(const char *path)
{
    g_autofree char *text = file_read(path, NULL, NULL);
    return text ? text_intern_span(text, strcspn(text, "\n")) : NULL;
}

const char *platform_cpu_model(void)
{
#if defined(__linux__)
    g_autofree char *text = file_read("/proc/cpuinfo", NULL, NULL);
    const char *line = text ? strstr(text, "model name") : NULL;
    const char *model = line ? text_after_first(line, ": ") : NULL;
    return model ? text_intern_span(model, strcspn(model, "\n")) : NULL;
#else
    char model[256];
    size_t size = sizeof model;
    gboolean found = sysctlbyname("machdep.cpu.brand_string", model, &size, NULL, 0) == 0 ||
                     sysctlbyname("hw.model", model, &size, NULL, 0) == 0;
    return found ? g_intern_string(model) : NULL;
#endif
}

const char *platform_file_system(const char *path)
{
#if defined(__linux__)
    g_autofree char *real = realpath(path, NULL);
    FILE *mounts = real ? setmntent("/proc/self/mounts", "r") : NULL;
    const char *type = NULL;
    size_t longest = 0;
    for (const struct mntent *mount; mounts && (mount = getmntent(mounts));) {
        const char *rest = text_after(real, mount->mnt_dir);
        size_t length = strlen(mount->mnt_dir);
        if (rest && (length == 1 || !*rest || *rest == '/') && length >= longest) {
            longest = length;
            type = g_intern_string(mount->mnt_type);
        }
    }
    if (mounts)
        endmntent(mounts);
    return type;
#else
    struct statfs status;
    return statfs(path, &status) == 0 ? g_intern_string(status.f_fstypename) : NULL;
#endif
}

double platform_memory_bytes(void)
{
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

double platform_free_bytes(const char *path)
{
    struct statvfs status;
    return statvfs(path, &status) == 0 ? (double)status.f_bavail * (double)status.f_frsize : 0;
}
