/* The calls that differ between Linux, FreeBSD and macOS. */
#pragma once

#include <glib.h>

/* Has SIGNAL_NUMBER sent to this process when its parent dies. Does nothing on macOS. */
void platform_die_with_parent(int signal_number);

/* Keeps this process on CPUS, a list such as "0-3,8". Safe between fork and exec. Linux only. */
gboolean platform_pin(const char *cpus);

/* How long the machine has been suspended since it booted; 0 except on Linux. */
double platform_slept_seconds(void);

/*
 * The first pins PID, or the calling thread for 0, to the NTH of the processors that the process
 * LIKE may use; NTH wraps around. The second unpins the calling thread. Both do nothing where the
 * system does not allow it.
 */
void platform_keep_on_processor(pid_t pid, pid_t like, unsigned nth);
void platform_leave_processor(void);

/* The processors that are online. */
int platform_processors(void);

enum { PLATFORM_HUGE_PAGE = 2 * 1024 * 1024 };

/*
 * Asks for huge pages for a block that is about to be filled. Small pages would cost a tenth of the
 * time of a large comparison.
 */
void platform_prefer_huge_pages(void *block, gsize size);

/* Copies a tree with the least work: by cloning, and with GNU's cp, only what is not yet there. */
#if defined(__linux__)
#define PLATFORM_CP "cp", "-Rpu", "--reflink=auto"
#elif defined(__APPLE__)
#define PLATFORM_CP "cp", "-Rpc"
#else
#define PLATFORM_CP "cp", "-Rp"
#endif

/* Writes to disk all that is waiting on the file system of PATH. */
void platform_sync(const char *path);

/*
 * Writes a file to disk and drops it from the OS cache. On failure it returns FALSE with errno set,
 * which it always does on macOS.
 */
gboolean platform_drop_from_cache(const char *path);

/* These return NULL, or 0, where the system does not say. Texts are interned. */
const char *platform_cpu_model(void);
const char *platform_file_system(const char *path);
double platform_memory_bytes(void);
double platform_free_bytes(const char *path);

/* Seconds since boot, summed over the processors; NaN where the system does not say. */
typedef struct {
    double total, busy, steal;
} MachineCpu;

MachineCpu platform_machine_cpu(void);

/* The CPU time of process PID and all its descendants, live or reaped; NaN except on Linux. */
double platform_family_cpu_seconds(int pid);

/* The ids, as int, of the children of PID; NULL if it is gone, or the system does not say. */
GArray *platform_children(int pid);

/*
 * The CPU time of PID and its children, live or reaped; NaN except on Linux. It is exact, except
 * that the time of reaped children comes in clock ticks. It is quick, since no other process is
 * read.
 */
double platform_brood_cpu_seconds(int pid);

/* The seconds that PID has had a processor, and has waited for one; NaN except on Linux. */
typedef struct {
    double running, waiting;
} ProcessSchedule;

ProcessSchedule platform_process_schedule(int pid);

/*
 * The page faults of PID's reaped children, a number that changes whenever it reaps one; NaN except
 * on Linux.
 */
double platform_reaped_faults(int pid);

/* The resident memory of PID and its children that no file or shared segment backs; NaN except on
 * Linux. */
double platform_family_private_bytes(int pid);

/* The resident memory of one process, in bytes. All are NaN if it is gone, and except on Linux. */
typedef struct {
    double private_bytes;
    double shared_bytes; /* backed by a file or a shared segment */
    double peak_bytes;   /* of both together */
} ProcessMemory;

ProcessMemory platform_process_memory(int pid);

/* Lowers the peak of PID to what it holds now. */
gboolean platform_reset_peak(int pid);

/* Signals every process that has MARK in its environment, and says if there was one. Linux only. */
gboolean platform_signal_marked(const char *mark, int signal_number);

gint64 platform_thread_cpu_microseconds(void);

/* The first line of a file under /proc or /sys. */
const char *platform_setting(const char *path);

/* For the hottest loops: compiled a second time for AVX2 and BMI, and chosen when the program
 * loads, which is too early for ThreadSanitizer. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 &&          \
    !defined(__SANITIZE_THREAD__)
#define PLATFORM_TUNED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define PLATFORM_TUNED
#endif
