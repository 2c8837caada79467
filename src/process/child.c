#include "process/child.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "process/capped_file.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_BYTES = 8 * MEBIBYTE, POLL_MS = 200, SHOWN_LINES = 6 };

/* This variable finds the processes that have left the child's process group, as daemons do. */
#define MARK "PGVERDICT_CHILD"

/* Reads what has come within TIMEOUT. Returns whether anything had. */
static gboolean pump(struct pollfd pipes[2], CappedFile *files[2], int timeout)
{
    if (poll(pipes, 2, timeout) <= 0)
        return FALSE;
    for (int i = 0; i < 2; i++) {
        char block[65536];
        ssize_t got = pipes[i].revents ? read(pipes[i].fd, block, sizeof block) : -1;
        if (got > 0) {
            capped_file_write(files[i], block, got);
        } else if (got == 0) {
            close(pipes[i].fd);
            pipes[i].fd = -1;
        }
    }
    return TRUE;
}

static gboolean follow(const Child *child, pid_t pid, struct pollfd pipes[2], CappedFile *files[2],
                       const Deadline *deadline, int *status, GError **error)
{
    gint64 since = g_get_monotonic_time();
    while (waitpid(pid, status, WNOHANG) != pid) {
        /*
         * Once the pipes have closed, the exit is near, so the naps begin short to keep a command's
         * time exact.
         */
        if (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
            gint64 most = child->tick ? (child->tick(pid, child->data) + 999) / 1000 : POLL_MS;
            pump(pipes, files, (int)MIN(most, POLL_MS));
            since = g_get_monotonic_time();
        } else {
            gint64 nap = (g_get_monotonic_time() - since) / 10;
            g_usleep(CLAMP(nap, 20, POLL_MS * 1000));
        }
        if (!deadline_check(deadline, child->name, error)) {
            kill(-pid, SIGKILL);
            waitpid(pid, status, 0);
            return FALSE;
        }
    }
    for (int reads = 0; reads < 1000 && pump(pipes, files, 0); reads++)
        continue;
    return TRUE;
}

static char **marked_environment(const char *const *environment, const char *mark)
{
    return g_environ_setenv(environment ? g_strdupv((char **)environment) : g_get_environ(), MARK,
                            mark, TRUE);
}

static gboolean run_piped(Child *child, Janitor *janitor, CappedFile *files[2],
                          const Deadline *deadline, GError **error)
{
    int output[2], errors[2] = {-1, -1};
    if (!g_unix_open_pipe(output, FD_CLOEXEC, error))
        return FALSE;
    if (files[1] && !g_unix_open_pipe(errors, FD_CLOEXEC, error)) {
        close(output[0]);
        close(output[1]);
        return FALSE;
    }
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *mark = g_strconcat(child->strays ? strays_mark(child->strays) : "", id, NULL);
    g_auto(GStrv) environment = marked_environment(child->spec.environment, mark);
    ProcessSpec spec = child->spec;
    spec.environment = (const char *const *)environment;
    spec.output = output[1];
    spec.errors = files[1] ? errors[1] : output[1];
    pid_t pid = process_start(&spec, error);
    close(output[1]);
    if (files[1])
        close(errors[1]);

    struct pollfd pipes[] = {{.fd = output[0], .events = POLLIN},
                             {.fd = errors[0], .events = POLLIN}};
    int status = 0;
    gboolean has_ended = FALSE;
    if (pid > 0) {
        janitor_watch(janitor, pid, SIGKILL);
        has_ended = follow(child, pid, pipes, files, deadline, &status, error);
        if (!has_ended)
            platform_signal_marked(mark, SIGKILL);
        if (child->strays)
            strays_adopt(child->strays, pid);
        if (kill(-pid, 0) != 0)
            janitor_forget(janitor, pid);
    }
    for (int i = 0; i < 2; i++)
        if (pipes[i].fd >= 0)
            close(pipes[i].fd);

    g_autofree char *last = capped_file_last_lines(files[0], 1);
    g_strstrip(last);
    if (child->last_line)
        g_string_assign(child->last_line, last);
    if (!has_ended || status == 0)
        return has_ended;
    g_autofree char *complaint = capped_file_last_lines(files[files[1] != NULL], SHOWN_LINES);
    g_autofree char *end = process_describe_end(status);
    error_system(error, "%s %s", child->name, end);
    if (*complaint || *last)
        error_detail(error, "%s", *complaint ? complaint : last);
    return FALSE;
}

gboolean child_run(Child *child, Janitor *janitor, const Deadline *deadline, GError **error)
{
    CappedFile *files[2] = {capped_file_open(child->output_path, KEPT_BYTES, error)};
    if (files[0] && child->errors_path)
        files[1] = capped_file_open(child->errors_path, KEPT_BYTES, error);
    gboolean is_ok = files[child->errors_path != NULL] != NULL;
    if (is_ok)
        is_ok = run_piped(child, janitor, files, deadline, error);
    for (int i = 0; i < 2; i++)
        if (files[i] && !capped_file_close(files[i], is_ok ? error : NULL))
            is_ok = FALSE;
    return is_ok;
}
