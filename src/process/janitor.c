#include "process/janitor.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "process/freeze.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HIGHEST_LIKELY_FD = 256, NAPS_FOR_CHILDREN = 100, NAP = 10000 };

struct Janitor {
    int pipe; /* both ways: the janitor's end closes when it is done */
    char *mark;
};

/* Followed by the folder's path, if it has one. */
typedef struct {
    pid_t pid;
    int signal_number; /* 0 to forget the process */
    guint folder_length;
    gboolean has_marked; /* processes may have the mark from now on; the rest is then unused */
} Message;

static gboolean read_all(int fd, void *data, size_t length)
{
    for (char *next = data; length > 0;) {
        ssize_t got = read(fd, next, length);
        if (got == 0 || (got < 0 && errno != EINTR))
            return FALSE;
        next += MAX(got, 0);
        length -= MAX(got, 0);
    }
    return TRUE;
}

static void stop_children(GHashTable *children)
{
    GHashTableIter each;
    gpointer pid, signal_number;
    for (g_hash_table_iter_init(&each, children);
         g_hash_table_iter_next(&each, &pid, &signal_number);) {
        kill(-GPOINTER_TO_INT(pid), GPOINTER_TO_INT(signal_number));
        thaw_family(GPOINTER_TO_INT(pid));
    }
    int naps = 0;
    for (g_hash_table_iter_init(&each, children); g_hash_table_iter_next(&each, &pid, NULL);)
        for (; naps < NAPS_FOR_CHILDREN && kill(GPOINTER_TO_INT(pid), 0) == 0; naps++)
            g_usleep(NAP);
}

static void serve(int pipe, const char *mark)
{
    setsid();
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    /* Close our copies of pgverdict's descriptors, or a reader of its output would wait for us. */
    for (int fd = 0; fd < HIGHEST_LIKELY_FD; fd++)
        if (fd != pipe)
            close(fd);

    GHashTable *children = g_hash_table_new(NULL, NULL);
    GPtrArray *folders = g_ptr_array_new();
    gboolean has_marked = FALSE;
    for (Message message; read_all(pipe, &message, sizeof message);) {
        char *folder = message.folder_length ? g_malloc0(message.folder_length + 1) : NULL;
        if (folder && read_all(pipe, folder, message.folder_length))
            g_ptr_array_add(folders, folder);
        else if (message.has_marked)
            has_marked = TRUE;
        else if (message.signal_number)
            g_hash_table_insert(children, GINT_TO_POINTER(message.pid),
                                GINT_TO_POINTER(message.signal_number));
        else
            g_hash_table_remove(children, GINT_TO_POINTER(message.pid));
    }
    /*
     * The search reads every process. It also takes locks, which another thread may have held when
     * a build's janitor was forked.
     */
    if (has_marked)
        platform_signal_marked(mark, SIGKILL);
    stop_children(children);
    ARRAY_FOREACH(const char, folder, folders)
        file_remove_tree(folder);
    _exit(0);
}

/*
 * This forks without an exec, which GLib cannot do, since the janitor is a function of this
 * program.
 */
Janitor *janitor_start(GError **error)
{
    g_autofree char *mark = g_uuid_string_random();
    int ends[2];
    pid_t pid = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (pid < 0) {
        error_system(error, "could not start a process: %s", g_strerror(errno));
        return NULL;
    }
    /*
     * The second fork takes the janitor out of our process tree. A batch system may kill that whole
     * tree before large data has been removed.
     */
    if (pid == 0) {
        close(ends[1]);
        if (fork() == 0)
            serve(ends[0], mark);
        _exit(0);
    }
    waitpid(pid, NULL, 0);
    close(ends[0]);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return g_memdup2(&(Janitor){.pipe = ends[1], .mark = g_steal_pointer(&mark)}, sizeof(Janitor));
}

void janitor_finish(Janitor *janitor)
{
    shutdown(janitor->pipe, SHUT_WR);
    read_all(janitor->pipe, &(char){0}, 1);
    close(janitor->pipe);
    g_free(janitor->mark);
    g_free(janitor);
}

const char *janitor_mark(Janitor *janitor)
{
    file_write_all(janitor->pipe, &(Message){.has_marked = TRUE}, sizeof(Message));
    return janitor->mark;
}

void janitor_watch(Janitor *janitor, pid_t pid, int signal_number)
{
    file_write_all(janitor->pipe, &(Message){.pid = pid, .signal_number = signal_number},
                   sizeof(Message));
}

void janitor_forget(Janitor *janitor, pid_t pid)
{
    janitor_watch(janitor, pid, 0);
}

void janitor_own_folder(Janitor *janitor, const char *folder)
{
    /* In one write, or another thread's message could come between the two parts. */
    Message header = {.folder_length = strlen(folder)};
    g_autoptr(GString) message = g_string_new_len((const char *)&header, sizeof header);
    g_string_append(message, folder);
    file_write_all(janitor->pipe, message->str, message->len);
}
