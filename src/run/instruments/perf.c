#include "run/instruments/perf.h"

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * The software clock needs no counters. Unwinding by DWARF needs no frame pointers, but copies the
 * stack. The dummy event stays on between the timed steps, to learn of the processes that start.
 */
#define SAMPLING                                                                                   \
    "-e", "dummy", "-e", "cpu-clock/name=samples/", "--call-graph", "dwarf,32768", "-k",           \
        "CLOCK_MONOTONIC"

/* These options make perf take orders from its input, and confirm them on its output. */
#define CONTROLLED "--control", "fd:0,1"

/* Each sample takes 32 kB until it is unwound. */
enum { WANTED_SAMPLES = 6000, LEAST_HERTZ = 1, MOST_HERTZ = 997, SCRIPT_SECONDS = 3600 };

enum { MOST_TRIES = 5 };

struct Recording {
    pid_t pid; /* 0 once it has ended */
    int status;
    int control;
    char *path;
};

gboolean perf_check(GError **error)
{
    g_autofree char *program = g_find_program_in_path("perf");
    if (!program) {
        error_input(error, "--profile needs Linux perf, which is not installed");
        return error_hint(error, "Its package is called linux-perf, linux-tools-generic or perf.");
    }
    g_autoptr(GError) failure = NULL;
    g_autofree char *output =
        process_capture(&(ProcessSpec){.argv = WORDS("perf", "record", "-q", "-N", SAMPLING,
                                                     CONTROLLED, "-o", "-", "true")},
                        NULL, &failure);
    if (output)
        return TRUE;
    error_input(error, "perf cannot sample here: %s", failure->message);
    if (strstr(failure->message, "unknown option"))
        return error_hint(error, "It must be that of Linux 5.12 or later.");
    return error_hint(
        error,
        "Run \"sysctl kernel.perf_event_paranoid=1\" as root. A container also needs CAP_PERFMON.");
}

static char *list_family(int pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", pid, pid);
    g_autofree char *children = file_read(path, NULL, NULL);
    return g_strdelimit(g_strchomp(g_strdup_printf("%d %s", pid, children ? children : "")), " ",
                        ',');
}

int perf_hertz(double cpu_seconds)
{
    return (int)fmax(fmin(ceil(WANTED_SAMPLES / cpu_seconds), MOST_HERTZ), LEAST_HERTZ);
}

static gboolean give_order(const Recording *recording, const char *order)
{
    char answer[16];
    return recording->pid > 0 && send(recording->control, order, strlen(order), MSG_NOSIGNAL) > 0 &&
           recv(recording->control, answer, sizeof answer, 0) > 0;
}

void perf_switch(const Recording *recording, gboolean is_on)
{
    give_order(recording, is_on ? "enable samples\n" : "disable samples\n");
}

void perf_stop(Recording *recording)
{
    if (recording->pid <= 0)
        return;
    kill(recording->pid, SIGINT);
    while (waitpid(recording->pid, &recording->status, 0) < 0 && errno == EINTR)
        continue;
    recording->pid = 0;
}

/* perf ends by the signal that stopped it, and by SIGTERM once all its processes are gone. */
static gboolean check_end(Recording *recording, GError **error)
{
    perf_stop(recording);
    int status = recording->status;
    if (status == 0 ||
        (WIFSIGNALED(status) && (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM)))
        return TRUE;
    g_autofree char *end = process_describe_end(status);
    return error_system(error, "perf record %s", end);
}

void perf_free(Recording *recording)
{
    perf_stop(recording);
    close(recording->control);
    unlink(recording->path);
    g_free(recording->path);
    g_free(recording);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, perf_free)

static Recording *try_to_start(int pid, int hertz, const char *path, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        error_errno(error, ERROR_SYSTEM, "open", "a socket pair");
        return NULL;
    }
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    g_autoptr(Recording) recording = g_new(Recording, 1);
    *recording = (Recording){.control = ends[0], .path = g_strdup(path)};
    g_autofree char *family = list_family(pid);
    ProcessSpec spec = {.argv = WORDS("perf", "record", "-q", "-N", "-B", SAMPLING, CONTROLLED,
                                      "-F", text_intern("%d", hertz), "-o", path, "-p", family),
                        .input = ends[1],
                        .output = ends[1]};
    recording->pid = process_start(&spec, error);
    close(ends[1]);
    if (recording->pid <= 0)
        return NULL;
    /* perf answers only once it has attached. */
    if (give_order(recording, "disable samples\n"))
        return g_steal_pointer(&recording);
    if (check_end(recording, error))
        error_system(error, "perf record ended before it began to sample");
    return NULL;
}

/* perf gives up if one of the processes ends just as it attaches. */
Recording *perf_start(int pid, int hertz, const char *path, GError **error)
{
    Recording *recording = NULL;
    for (int tries = 1; !recording && tries <= MOST_TRIES; tries++)
        recording = try_to_start(pid, hertz, path, tries == MOST_TRIES ? error : NULL);
    return recording;
}

/* A frame is an address and a name. What has no name goes to its caller. */
static void add_caller(GString *stack, char *frame)
{
    char *name = g_strstrip(frame + strcspn(frame, " "));
    if (!*name || text_equal(name, "[unknown]"))
        return;
    g_autofree char *valid = g_utf8_make_valid(g_strdelimit(name, ";", ':'), -1);
    g_string_prepend(g_string_prepend(stack, stack->len ? ";" : ""), valid);
}

/* A sample is a line with its time, one for each frame, innermost first, and an empty one. */
static void fold(char *script, ProfileAt *profile_at, gconstpointer data)
{
    g_autoptr(GString) stack = g_string_new(NULL);
    Profile *profile = NULL;
    gboolean is_in_sample = FALSE;
    for (char *line; (line = strsep(&script, "\n"));) {
        line = g_strstrip(line);
        if (*line && !is_in_sample)
            profile = profile_at(llround(g_ascii_strtod(line, NULL) * G_USEC_PER_SEC), data);
        else if (*line && profile)
            add_caller(stack, line);
        else if (is_in_sample && profile)
            profile_add(profile, stack->len ? stack->str : "[unknown]", 1);
        is_in_sample = *line != '\0';
        if (!is_in_sample)
            g_string_truncate(stack, 0);
    }
}

gboolean perf_fold(Recording *recording, ProfileAt *profile_at, gconstpointer data, GError **error)
{
    if (!check_end(recording, error))
        return FALSE;
    g_autofree char *script = process_capture(
        &(ProcessSpec){.argv = WORDS("perf", "script", "-i", recording->path, "-F", "time,ip,sym",
                                     "--no-inline", "--max-stack", "500"),
                       .timeout = SCRIPT_SECONDS},
        NULL, error);
    if (script)
        fold(script, profile_at, data);
    return script != NULL;
}
