#include "base/platform.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#if defined(__linux__)
#include <mntent.h>
#include <sched.h>
#include <sys/mman.h>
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

void platform_prefer_huge_pages(void *block G_GNUC_UNUSED, gsize size G_GNUC_UNUSED)
{
#if defined(__linux__)
    gsize into_page = (guintptr)block % (gsize)sysconf(_SC_PAGESIZE);
    if (size >= PLATFORM_HUGE_PAGE)
        madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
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

void platform_keep_on_processor(pid_t pid G_GNUC_UNUSED, pid_t like G_GNUC_UNUSED,
                                unsigned nth G_GNUC_UNUSED)
{
#if defined(__linux__)
    cpu_set_t allowed, one;
    if (sched_getaffinity(like, sizeof allowed, &allowed) != 0)
        return;
    nth %= CPU_COUNT(&allowed);
    CPU_ZERO(&one);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed) && nth-- == 0)
            CPU_SET(cpu, &one);
    sched_setaffinity(pid, sizeof one, &one);
#endif
}

void platform_leave_processor(void)
{
#if defined(__linux__)
    cpu_set_t of_main_thread;
    if (sched_getaffinity(getpid(), sizeof of_main_thread, &of_main_thread) == 0)
        sched_setaffinity(0, sizeof of_main_thread, &of_main_thread);
#endif
}

double platform_slept_seconds(void)
{
#ifdef __linux__
    struct timespec with_sleep, without;
    clock_gettime(CLOCK_BOOTTIME, &with_sleep);
    clock_gettime(CLOCK_MONOTONIC, &without);
    return (double)(with_sleep.tv_sec - without.tv_sec) +
           (double)(with_sleep.tv_nsec - without.tv_nsec) / 1e9;
#else
    return 0;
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

gboolean platform_drop_from_cache(const char *path G_GNUC_UNUSED)
{
#if defined(POSIX_FADV_DONTNEED)
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
        return FALSE;
    /* The kernel drops only clean pages, so the file is written out first. */
    int failure = fdatasync(fd) == 0 ? posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED) : errno;
    close(fd);
#else
    int failure = ENOTSUP;
#endif
    errno = failure;
    return failure == 0;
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
    return found ? text_intern_string(model) : NULL;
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
            type = text_intern_string(mount->mnt_type);
        }
    }
    if (mounts)
        endmntent(mounts);
    return type;
#else
    struct statfs status;
    return statfs(path, &status) == 0 ? text_intern_string(status.f_fstypename) : NULL;
#endif
}

/* Reads COUNT numbers, from the first space in TEXT on. */
static gboolean scan_numbers(const char *text, double *numbers, int count)
{
    const char *next = text ? strchr(text, ' ') : NULL;
    for (int i = 0; next && i < count; i++) {
        char *end;
        numbers[i] = g_ascii_strtod(next, &end);
        next = end == next ? NULL : end;
    }
    return next != NULL;
}

MachineCpu platform_machine_cpu(void)
{
    enum { USER, NICE, SYSTEM, IDLE, IOWAIT, IRQ, SOFTIRQ, STEAL, FIELDS };
    double ticks[FIELDS], rate = (double)sysconf(_SC_CLK_TCK);
    g_autofree char *text = file_read("/proc/stat", NULL, NULL);
    if (!scan_numbers(text, ticks, FIELDS))
        return (MachineCpu){NAN, NAN, NAN};
    /* Interrupts are charged to no process, though our own I/O causes most of them. */
    double busy = ticks[USER] + ticks[NICE] + ticks[SYSTEM];
    double rest = ticks[IDLE] + ticks[IOWAIT] + ticks[IRQ] + ticks[SOFTIRQ] + ticks[STEAL];
    return (MachineCpu){
        .total = (busy + rest) / rate, .busy = busy / rate, .steal = ticks[STEAL] / rate};
}

typedef struct {
    int pid, parent;
    double ticks, reaped_ticks, reaped_faults;
} ProcessCpu;

/* The result's `pid` is 0 if there is no such process. */
static ProcessCpu read_process(int pid)
{
    enum { PARENT, REAPED_FAULTS = 7, USER = 10, SYSTEM, REAPED_USER, REAPED_SYSTEM, FIELDS };
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = file_read(path, NULL, NULL);
    /* The name, in brackets, may hold anything. The state comes next, and then the numbers. */
    const char *name_end = text ? strrchr(text, ')') : NULL;
    double fields[FIELDS];
    if (!name_end || !name_end[1] || !scan_numbers(name_end + 2, fields, FIELDS))
        return (ProcessCpu){0};
    return (ProcessCpu){.pid = pid,
                        .parent = (int)fields[PARENT],
                        .ticks = fields[USER] + fields[SYSTEM],
                        .reaped_ticks = fields[REAPED_USER] + fields[REAPED_SYSTEM],
                        .reaped_faults = fields[REAPED_FAULTS]};
}

/* The next process in FOLDER, which is /proc or NULL; 0 at its end. */
static int next_pid(GDir *folder)
{
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_ascii_isdigit(*name))
            return (int)strtol(name, NULL, 10);
    return 0;
}

static GArray *read_processes(void)
{
    GArray *processes = g_array_new(FALSE, FALSE, sizeof(ProcessCpu));
    g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
    for (int pid; (pid = next_pid(folder));) {
        ProcessCpu process = read_process(pid);
        if (process.pid)
            g_array_append_val(processes, process);
    }
    return processes;
}

/*
 * The clock ticks of HEAD and its descendants. NaN if a child was reaped meanwhile, and so was
 * counted twice or not at all.
 */
static double family_ticks(const GArray *processes, ProcessCpu head)
{
    double ticks = head.ticks + head.reaped_ticks;
    for (guint i = 0; i < processes->len; i++)
        if (g_array_index(processes, ProcessCpu, i).parent == head.pid)
            ticks += family_ticks(processes, g_array_index(processes, ProcessCpu, i));
    ProcessCpu now = read_process(head.pid);
    return now.pid && now.reaped_ticks == head.reaped_ticks ? ticks : NAN;
}

double platform_family_cpu_seconds(int pid)
{
    enum { TRIES = 5 };
    double ticks = NAN;
    for (int i = 0; i < TRIES && isnan(ticks); i++) {
        ProcessCpu head = read_process(pid);
        if (!head.pid)
            break;
        g_autoptr(GArray) processes = read_processes();
        ticks = family_ticks(processes, head);
    }
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

/* NaN if the process has gone. */
static double own_cpu_seconds(G_GNUC_UNUSED int pid)
{
#if defined(__linux__)
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
#endif
    return NAN;
}

double platform_brood_cpu_seconds(int pid)
{
    enum { TRIES = 20 };
    for (int try = 0; try < TRIES; try++) {
        ProcessCpu head = read_process(pid);
        g_autoptr(GArray) children = head.pid ? platform_children(pid) : NULL;
        if (!children)
            break;
        double seconds = own_cpu_seconds(pid) + head.reaped_ticks / (double)sysconf(_SC_CLK_TCK);
        for (guint i = 0; i < children->len; i++)
            seconds += own_cpu_seconds(g_array_index(children, int, i));
        /* A child that was reaped meanwhile was counted twice or not at all. */
        if (!isnan(seconds) && platform_reaped_faults(pid) == head.reaped_faults)
            return seconds;
    }
    return platform_family_cpu_seconds(pid);
}

ProcessSchedule platform_process_schedule(int pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", pid);
    g_autofree char *text = file_read(path, NULL, NULL);
    double waiting;
    if (!scan_numbers(text, &waiting, 1))
        return (ProcessSchedule){NAN, NAN};
    return (ProcessSchedule){.running = own_cpu_seconds(pid), .waiting = waiting / 1e9};
}

double platform_reaped_faults(int pid)
{
    ProcessCpu process = read_process(pid);
    return process.pid ? process.reaped_faults : NAN;
}

static double status_bytes(const char *status, const char *key)
{
    const char *value = status ? text_after_first(status, key) : NULL;
    return value ? 1024 * g_ascii_strtod(value, NULL) : NAN;
}

ProcessMemory platform_process_memory(int pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *status = file_read(path, NULL, NULL);
    return (ProcessMemory){.private_bytes = status_bytes(status, "\nRssAnon:"),
                           .shared_bytes = status_bytes(status, "\nRssFile:") +
                                           status_bytes(status, "\nRssShmem:"),
                           .peak_bytes = status_bytes(status, "\nVmHWM:")};
}

gboolean platform_reset_peak(int pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/clear_refs", pid);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return FALSE;
    gboolean is_reset = write(file, "5", 1) == 1;
    close(file);
    return is_reset;
}

/* 0 if the process has gone. */
static double private_pages(long pid)
{
    enum { RESIDENT, SHARED, FIELDS };
    g_autofree char *path = g_strdup_printf("/proc/%ld/statm", pid);
    g_autofree char *text = file_read(path, NULL, NULL);
    double pages[FIELDS];
    return scan_numbers(text, pages, FIELDS) ? pages[RESIDENT] - pages[SHARED] : 0;
}

GArray *platform_children(int pid)
{
#if defined(__linux__)
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", pid, pid);
    g_autofree char *text = file_read(path, NULL, NULL);
#else
    g_autofree char *command = g_strdup_printf("pgrep -P %d", pid), *text = NULL;
    g_spawn_command_line_sync(command, &text, NULL, NULL, NULL);
#endif
    if (!text)
        return NULL;
    GArray *children = g_array_new(FALSE, FALSE, sizeof(int));
    char *next = text;
    for (int child; (child = (int)strtol(next, &next, 10)) > 1;)
        g_array_append_val(children, child);
    return children;
}

double platform_family_private_bytes(int pid)
{
    double pages = private_pages(pid);
    g_autoptr(GArray) children = pages > 0 ? platform_children(pid) : NULL;
    if (!children)
        return NAN;
    for (guint i = 0; i < children->len; i++)
        pages += private_pages(g_array_index(children, int, i));
    return pages * (double)sysconf(_SC_PAGESIZE);
}

static gboolean is_marked(int pid, const char *mark)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/environ", pid);
    gsize length = 0;
    g_autofree char *environment = file_read(path, &length, NULL);
    return environment && memmem(environment, length, mark, strlen(mark));
}

gboolean platform_signal_marked(const char *mark, int signal_number)
{
    /* A process may fork while the list is read, so one pass could miss its child. */
    enum { MOST_PASSES = 5 };
    g_autoptr(GHashTable) signalled = g_hash_table_new(NULL, NULL);
    gboolean has_found = TRUE;
    for (int pass = 0; has_found && pass < MOST_PASSES; pass++) {
        has_found = FALSE;
        g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
        for (int pid; (pid = next_pid(folder));)
            if (pid > 1 && is_marked(pid, mark) && kill(pid, signal_number) == 0)
                has_found |= g_hash_table_add(signalled, GINT_TO_POINTER(pid));
    }
    return g_hash_table_size(signalled) > 0;
}

gint64 platform_thread_cpu_microseconds(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * G_TIME_SPAN_SECOND + used.tv_nsec / 1000;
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
