#include "base/process.h"

#include "base/error.h"
#include "base/platform.h"

#include <errno.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const ProcessSpec *spec;
    pid_t parent;
} Birth;

/* Runs between fork and exec. Changing the user clears the death signal, so that comes last. */
static void prepare_child(gpointer data)
{
    const Birth *birth = data;
    const ProcessSpec *spec = birth->spec;
    setsid();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (spec->cpus && !platform_pin(spec->cpus))
        _exit(126);
    if (spec->user && (setgroups(1, &spec->user->gid) != 0 || setgid(spec->user->gid) != 0 ||
                       setuid(spec->user->uid) != 0))
        _exit(126);
    platform_die_with_parent(spec->orphan_signal ? spec->orphan_signal : SIGKILL);
    if (getppid() != birth->parent)
        _exit(126);
}

/* OUTPUT and ERRORS, if not NULL, receive pipes from the child. */
static pid_t spawn(const ProcessSpec *spec, int *output, int *errors, GError **error)
{
    g_assert(spec->argv && spec->argv[0]);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES;
    if (!spec->output && !output)
        flags |= G_SPAWN_STDOUT_TO_DEV_NULL;
    if (!spec->errors && !errors)
        flags |= G_SPAWN_STDERR_TO_DEV_NULL;
    Birth birth = {.spec = spec, .parent = getpid()};
    g_autoptr(GError) failure = NULL;
    GPid pid;
    if (g_spawn_async_with_pipes_and_fds(
            spec->folder, spec->argv, spec->environment, flags, prepare_child, &birth,
            spec->input ? spec->input : -1, spec->output ? spec->output : -1,
            spec->errors ? spec->errors : -1, NULL, NULL, 0, &pid, NULL, output, errors, &failure))
        return pid;
    const char *reason = failure->message;
    if (failure->code == G_SPAWN_ERROR_NOENT || failure->code == G_SPAWN_ERROR_ACCES)
        reason = g_strerror(failure->code == G_SPAWN_ERROR_NOENT ? ENOENT : EACCES);
    error_system(error, "could not run \"%s\": %s", spec->argv[0], reason);
    return -1;
}

pid_t process_start(const ProcessSpec *spec, GError **error)
{
    return spawn(spec, NULL, NULL, error);
}

char *process_describe_end(int status)
{
    if (WIFSIGNALED(status))
        return g_strdup_printf("was killed by signal %d (%s)", WTERMSIG(status),
                               g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}

char *process_last_lines(const char *text, guint count)
{
    const char *end = text + strlen(text);
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    const char *start = end;
    for (; start > text && end - start < 2000; start--) {
        count -= start[-1] == '\n';
        if (count == 0)
            break;
    }
    return g_utf8_make_valid(start, end - start);
}

/* The time left, as a timeout for poll(): -1 if DEADLINE is 0. */
static int milliseconds_until(gint64 deadline)
{
    return deadline ? (int)MAX(0, (deadline - g_get_monotonic_time()) / 1000) : -1;
}

/* Reads both pipes to their ends or until DEADLINE, and closes them. */
static void drain(struct pollfd pipes[2], GString *texts[2], gint64 deadline)
{
    while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) && milliseconds_until(deadline) != 0) {
        if (poll(pipes, 2, milliseconds_until(deadline)) < 0)
            continue;
        for (int i = 0; i < 2; i++) {
            char block[16384];
            if (!pipes[i].revents)
                continue;
            ssize_t got = read(pipes[i].fd, block, sizeof block);
            if (got > 0) {
                g_string_append_len(texts[i], block, got);
            } else if (got == 0 || errno != EINTR) {
                close(pipes[i].fd);
                pipes[i].fd = -1;
            }
        }
    }
    for (int i = 0; i < 2; i++)
        if (pipes[i].fd >= 0)
            close(pipes[i].fd);
}

/*
 * Waits for the child. Returns FALSE if it was still running at DEADLINE, and its process group was
 * killed.
 */
static gboolean reap(pid_t pid, gint64 deadline, int *status)
{
    g_assert(pid > 0);
    for (;;) {
        pid_t ended = waitpid(pid, status, deadline ? WNOHANG : 0);
        if (ended > 0 || (ended < 0 && errno != EINTR))
            return TRUE;
        if (milliseconds_until(deadline) == 0)
            break;
        g_usleep(200);
    }
    /* The killed child is not waited for, since one that is stuck on a dead mount never exits. */
    kill(-pid, SIGKILL);
    return FALSE;
}

/*
 * g_spawn_sync() has no time limit, and gives no length for binary output. GSubprocess forgets the
 * id of a child that has ended, but that id is needed to kill a grandchild that still holds the
 * pipe.
 */
char *process_capture(const ProcessSpec *spec, gsize *length, GError **error)
{
    g_assert(!spec->output && !spec->errors);
    struct pollfd pipes[2] = {{.events = POLLIN}, {.events = POLLIN}};
    pid_t pid = spawn(spec, &pipes[0].fd, &pipes[1].fd, error);
    if (pid < 0)
        return NULL;
    g_autoptr(GString) printed = g_string_new(NULL);
    g_autoptr(GString) complaints = g_string_new(NULL);
    gint64 deadline =
        spec->timeout ? g_get_monotonic_time() + (gint64)spec->timeout * G_USEC_PER_SEC : 0;
    drain(pipes, (GString *[]){printed, complaints}, deadline);
    int status = 0;
    if (!reap(pid, deadline, &status)) {
        error_system(error, "\"%s\" timed out after %d s", spec->argv[0], spec->timeout);
        return NULL;
    }
    if (status != 0) {
        g_autofree char *program = g_path_get_basename(spec->argv[0]);
        g_autofree char *last =
            process_last_lines((complaints->len ? complaints : printed)->str, 8);
        g_autofree char *end = process_describe_end(status);
        error_system(error, "%s %s", program, end);
        if (*last)
            error_detail(error, "%s", last);
        return NULL;
    }
    if (length)
        *length = printed->len;
    return g_string_free(g_steal_pointer(&printed), FALSE);
}
