/*
 * Counts with valgrind's callgrind. A process writes a numbered dump of what it has executed when
 * vgdb tells it to, and a last one, without a number, as it ends. They lie beside the data
 * directory.
 */
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "run/instruments/count/callgrind_dump.h"
#include "run/instruments/count/meter.h"

#include <string.h>
#include <unistd.h>

enum { ANSWER_SECONDS = 60, MOST_ASKED_AT_ONCE = 16 };

#define DUMP_INFIX ".count-"

/*
 * Valgrind names a process's pipes after these variables, and reads them again after PostgreSQL has
 * written its process title over them.
 */
#define WITHOUT_NAMES "env", "-u", "LOGNAME", "-u", "USER", "-u", "HOST", "-u", "HOSTNAME"

gboolean callgrind_check(GError **error)
{
    for (const char *const *name = WORDS("valgrind", "vgdb"); *name; name++) {
        g_autofree char *path = g_find_program_in_path(*name);
        if (path)
            continue;
        error_input(error, "--count needs %s, which is not installed", *name);
        error_detail(error, "Without valgrind it takes a processor whose counters can be read.");
        return error_hint(error, "Install the package valgrind.");
    }
    return TRUE;
}

static char *pipes_option(const Server *server)
{
    return g_strconcat("--vgdb-prefix=", server->data, ".vgdb", NULL);
}

static char *dumps_option(const Server *server)
{
    GString *option = g_string_new(server->data);
    g_string_replace(option, "%", "%%", 0);
    g_string_append(g_string_prepend(option, "--callgrind-out-file="), DUMP_INFIX "%p");
    return g_string_free(option, FALSE);
}

/*
 * The server's timers are slowed as much as valgrind slows its work. Otherwise they would fire
 * fifty times as often for the same work.
 */
static void slow_timers(const Server *server, const Labels *settings, GPtrArray *arguments)
{
    static const char *const timers[][2] = {
        {"autovacuum_naptime", "50min"},   {"bgwriter_delay", "10s"},
        {"checkpoint_timeout", "250min"},  {"wal_writer_delay", "10s"},
        {"wal_receiver_timeout", "50min"}, {"wal_sender_timeout", "50min"}};
    for (size_t i = 0; i < G_N_ELEMENTS(timers); i++)
        if (!labels_get(settings, timers[i][0]) &&
            installation_has_setting(server->installation, timers[i][0]))
            g_ptr_array_add(arguments, g_strdup_printf("--%s=%s", timers[i][0], timers[i][1]));
}

void callgrind_launch(const Server *server, const Labels *settings, GPtrArray *arguments)
{
    g_autofree char *pipes = pipes_option(server), *dumps = dumps_option(server);
    const char *const *words =
        WORDS(WITHOUT_NAMES, "valgrind", "--command-line-only=yes", "--tool=callgrind", "--quiet",
              pipes, dumps, "--dump-line=no", "--separate-recs=1",
              /*
               * A forked process listens to vgdb only with --trace-children. Other programs run at
               * full speed.
               */
              "--trace-children=yes", "--trace-children-skip=*",
              /* A new process would otherwise start with its parent's counts. */
              "--zero-before=InitPostmasterChild",
              /*
               * These functions run at intervals, so luck would decide which query pays for them.
               */
              "--toggle-collect=pgstat_report_stat", "--toggle-collect=BackgroundWriterMain",
              "--toggle-collect=WalWriterMain", "--collect-atstart=yes");
    for (int i = 0; words[i]; i++)
        g_ptr_array_insert(arguments, i, g_strdup(words[i]));
    slow_timers(server, settings, arguments);
}

static gboolean is_alive(const Server *server, int pid)
{
    g_autoptr(GArray) family = server_processes(server);
    return processes_include(family, pid);
}

typedef struct {
    const Server *server;
    const char *command;
    int pid;
    GError *failure;
} Order;

/* A process that was just forked does not listen yet, and one that is ending no longer does. */
static void give_order(gpointer data, gpointer unused G_GNUC_UNUSED)
{
    Order *order = data;
    g_autofree char *pipes = pipes_option(order->server),
                    *pid = g_strdup_printf("--pid=%d", order->pid);
    const char *const *argv =
        WORDS(WITHOUT_NAMES, "vgdb", pipes, pid, "--max-invoke-ms=1", order->command);
    ProcessSpec spec = workspace_spec(order->server->workspace, argv);
    spec.timeout = ANSWER_SECONDS;
    Deadline deadline = deadline_new(NULL, ANSWER_SECONDS);
    for (;;) {
        g_autoptr(GError) refusal = NULL;
        g_autofree char *output = process_capture(&spec, NULL, &refusal);
        if (output || !is_alive(order->server, order->pid))
            return;
        if (!deadline_check(&deadline, "valgrind's count", &order->failure)) {
            error_detail(&order->failure, "%s", refusal->message);
            error_hint(&order->failure, "vgdb must be allowed to use ptrace.");
            return;
        }
        g_usleep(G_USEC_PER_SEC / 50);
    }
}

static gboolean order_all(const Server *server, const char *command, GError **error)
{
    g_autoptr(GArray) family = server_processes(server);
    g_autofree Order *orders = g_new0(Order, family->len);
    GThreadPool *pool = g_thread_pool_new(give_order, NULL, MOST_ASKED_AT_ONCE, FALSE, NULL);
    for (guint i = 0; i < family->len; i++) {
        orders[i] = (Order){server, command, g_array_index(family, int, i)};
        if (!server_is_watcher(server, orders[i].pid))
            g_thread_pool_push(pool, &orders[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    gboolean is_ok = TRUE;
    for (guint i = 0; i < family->len; i++)
        if (orders[i].failure) {
            g_propagate_error(is_ok ? error : NULL, orders[i].failure);
            is_ok = FALSE;
        }
    return is_ok;
}

/* A process that was killed outright, or became another program, leaves its last dump empty. */
static gboolean read_dump(const char *path, Instructions *into, GError **error)
{
    g_autofree char *text = file_read(path, NULL, error);
    return text && (!*text || callgrind_dump_read(text, strrchr(path, '/') + 1, into, error));
}

static gboolean take_dumps(const Server *server, Instructions *into, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(server->data);
    g_autofree char *prefix = g_strconcat(server->node->name, DUMP_INFIX, NULL);
    /*
     * The files are listed before the processes. So if a file's owner is not in the second list,
     * the file is complete.
     */
    g_autoptr(GPtrArray) names = file_list(folder, error);
    g_autoptr(GArray) family = server_processes(server);
    ARRAY_FOREACH(const char, name, names) {
        const char *digits = text_after(name, prefix);
        char *end = NULL;
        int pid = digits ? (int)g_ascii_strtoll(digits, &end, 10) : 0;
        if (!pid || (!*end && processes_include(family, pid)))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (into && !server_is_watcher(server, pid) && !read_dump(path, into, error))
            return FALSE;
        unlink(path);
    }
    return names != NULL;
}

static gpointer open_meter(const Server *server, GError **error G_GNUC_UNUSED)
{
    return (gpointer)server;
}

static gboolean read_meter(gpointer server, Instructions *into, GError **error)
{
    return order_all(server, into ? "dump" : "zero", error) && take_dumps(server, into, error);
}

static gboolean follow(const Server *server, int pid, gboolean is_counted, GError **error)
{
    Order order = {server, is_counted ? "instrumentation on" : "instrumentation off", pid};
    give_order(&order, NULL);
    if (order.failure)
        g_propagate_error(error, order.failure);
    return !order.failure;
}

const Meter callgrind_meter = {.open = open_meter, .read = read_meter, .follow = follow};
