#include "run/postgres/server.h"

#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEARCHED_LOG_BYTES = 256 * 1024, STATUS_LINE = 7, ABORT_SECONDS = 30, SHOWN_LINES = 8 };

static gint64 server_log_size(const Server *server)
{
    struct stat status;
    return server->log && stat(server->log, &status) == 0 ? status.st_size : 0;
}

static gboolean write_settings(const Server *server, const Labels *settings, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    LABELS_FOREACH(setting, settings) {
        g_autoptr(GString) value = g_string_new(setting.value);
        g_string_replace(value, "\\", "\\\\", 0);
        g_string_replace(value, "'", "''", 0);
        g_string_append_printf(text, "%s = '%s'\n", setting.key, value->str);
    }
    g_autofree char *path = g_build_filename(server->data, SERVER_SETTINGS_FILE, NULL);
    /* The old file is removed first, since file_write() waits for the disk when it replaces one. */
    unlink(path);
    if (!file_write(path, text->str, -1, error))
        return FALSE;
    if (chmod(path, 0644) != 0)
        return error_errno(error, ERROR_SYSTEM, "set the mode of", path);
    return TRUE;
}

/* What the harness needs goes on the command line, where it is not taken for the experiment's. */
static GPtrArray *server_arguments(const Server *server, const Labels *settings)
{
    static const char *const needed[][2] = {
        {"listen_addresses", ""},
        {"log_line_prefix", "%m [%p] "},
        {"restart_after_crash", "off"},           /* so that a crash cannot pass unseen */
        {"wal_retrieve_retry_interval", "100ms"}, /* or subscriptions take seconds to start */
    };
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, installation_program(server->installation, "postgres"));
    for (const char *const *word =
             WORDS("-D", server->data, "-k", server->workspace->sockets, "-p");
         *word; word++)
        g_ptr_array_add(arguments, g_strdup(*word));
    g_ptr_array_add(arguments, g_strdup_printf("%d", server->port));
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (!labels_get(settings, needed[i][0]))
            g_ptr_array_add(arguments, g_strdup_printf("--%s=%s", needed[i][0], needed[i][1]));
    if (server->launch)
        server->launch(server, settings, arguments);
    g_ptr_array_add(arguments, NULL);
    return arguments;
}

gboolean server_start(Server *server, const Labels *settings, GError **error)
{
    g_assert(server->data && !server->pid);
    if (!write_settings(server, settings, error))
        return FALSE;
    int log = open(server->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0644);
    if (log < 0)
        return error_errno(error, ERROR_SYSTEM, "write", server->log);
    server->log_start = server_log_size(server);
    g_autoptr(GPtrArray) arguments = server_arguments(server, settings);
    ProcessSpec spec = workspace_spec(server->workspace, (const char *const *)arguments->pdata);
    g_auto(GStrv) environment =
        server_setup_environment(server->node->setup, server->workspace->environment);
    spec.environment = (const char *const *)environment;
    spec.output = spec.errors = log;
    spec.cpus = server->node->cpus;
    spec.orphan_signal = SIGQUIT; /* SIGKILL would leave its backends and shared memory behind */
    pid_t pid = process_start(&spec, error);
    close(log);
    if (pid < 0)
        return FALSE;
    server->pid = pid;
    janitor_watch(server->workspace->janitor, pid, SIGQUIT);
    return TRUE;
}

static gboolean has_ended(Server *server, int *status)
{
    struct rusage usage;
    if (server->pid && wait4(server->pid, status, WNOHANG, &usage) == server->pid) {
        server->past_cpu_seconds +=
            (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
            (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
        janitor_forget(server->workspace->janitor, server->pid);
        server->pid = 0;
    }
    return server->pid == 0;
}

static gboolean explain_end(Server *server, int status, GError **error)
{
    g_autofree char *end = process_describe_end(status);
    error_system(error, "the server of node \"%s\" %s", server->node->name, end);
    g_autofree char *crash = server_last_complaint(server, CRASH_COMPLAINT);
    server->has_crashed = crash || WIFSIGNALED(status);
    if (crash)
        return error_detail(error, "%s", crash);
    return server_add_complaint(server, ANY_COMPLAINT "|LOG:  received", error);
}

gboolean server_check_alive(Server *server, GError **error)
{
    int status = 0;
    if (server->pid && has_ended(server, &status))
        return explain_end(server, status, error);
    return TRUE;
}

static gboolean says_ready(const Server *server)
{
    g_autofree char *path = g_build_filename(server->data, "postmaster.pid", NULL);
    g_autofree char *text = file_read(path, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    const char *status = g_strv_length(lines) > STATUS_LINE ? lines[STATUS_LINE] : "";
    /* With hot_standby off, a primary too says "standby" while it recovers from a crash. */
    g_autofree char *signal_file = g_build_filename(server->data, "standby.signal", NULL);
    return text_after(status, "ready") ||
           (text_after(status, "standby") && g_file_test(signal_file, G_FILE_TEST_EXISTS));
}

static char *read_end_of_log(const Server *server)
{
    int fd = server->log ? open(server->log, O_RDONLY | O_CLOEXEC) : -1;
    g_autofree char *bytes = g_malloc(SEARCHED_LOG_BYTES);
    gint64 start = server_log_size(server) - SEARCHED_LOG_BYTES;
    ssize_t got = fd < 0 ? 0 : pread(fd, bytes, SEARCHED_LOG_BYTES, MAX(start, server->log_start));
    if (fd >= 0)
        close(fd);
    return g_utf8_make_valid(bytes, MAX(got, 0));
}

/*
 * The cause may have any wording, even the dynamic loader's. But the log is so short that it can be
 * shown whole.
 */
static gboolean explain_no_start(const Server *server, int status, GError **error)
{
    g_autofree char *log = read_end_of_log(server);
    g_autofree char *last = process_last_lines(log, SHOWN_LINES);
    g_autofree char *lines = g_regex_replace_literal(text_caseless_regex("(?m)^[^[\n]*\\[\\d+\\] "),
                                                     last, -1, 0, "", 0, NULL);
    g_autofree char *end = process_describe_end(status);
    error_system(error, "the server of node \"%s\" did not start: it %s", server->node->name, end);
    return *lines ? error_detail(error, "%s", lines) : FALSE;
}

gboolean server_await(Server *server, const Deadline *deadline, GError **error)
{
    g_autofree char *what = g_strdup_printf("the start of node \"%s\"", server->node->name);
    for (gint64 since = g_get_monotonic_time(); !says_ready(server);) {
        int status = 0;
        if (has_ended(server, &status))
            return explain_no_start(server, status, error);
        if (!deadline_nap(deadline, since, what, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean stop(Server *server, int signal_number, const Deadline *deadline, GError **error)
{
    if (server->pid)
        kill(server->pid, signal_number);
    g_autofree char *what = g_strdup_printf("the shutdown of node \"%s\"", server->node->name);
    int status = 0;
    for (gint64 since = g_get_monotonic_time(); !has_ended(server, &status);)
        if (!deadline_nap(deadline, since, what, error))
            return FALSE;
    return status == 0 ? TRUE : explain_end(server, status, error);
}

gboolean server_stop(Server *server, const Deadline *deadline, GError **error)
{
    return stop(server, SIGINT, deadline, error);
}

gboolean server_crash(Server *server, const Deadline *deadline, GError **error)
{
    return stop(server, SIGQUIT, deadline, error);
}

void server_begin_abort(const Server *server)
{
    if (server->pid)
        kill(server->pid, SIGQUIT);
}

void server_abort(Server *server)
{
    server_begin_abort(server);
    gint64 limit = g_get_monotonic_time() + ABORT_SECONDS * G_USEC_PER_SEC;
    for (int status; !has_ended(server, &status); g_usleep(1000))
        if (g_get_monotonic_time() > limit)
            kill(server->pid, SIGKILL);
}

GArray *server_processes(const Server *server)
{
    int pid = server->pid;
    GArray *processes = pid ? platform_children(pid) : NULL;
    return processes ? g_array_prepend_val(processes, pid) : g_array_new(FALSE, FALSE, sizeof(int));
}

gboolean processes_include(const GArray *processes, int pid)
{
    for (guint i = 0; i < processes->len; i++)
        if (g_array_index(processes, int, i) == pid)
            return TRUE;
    return FALSE;
}

static GMutex watchers_lock;

void server_mark_watcher(const Server *server, int pid)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&watchers_lock);
    g_hash_table_add(server->watchers, GINT_TO_POINTER(pid));
}

gboolean server_is_watcher(const Server *server, int pid)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&watchers_lock);
    return g_hash_table_contains(server->watchers, GINT_TO_POINTER(pid));
}

GArray *server_log_sizes(const GPtrArray *servers)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(gint64));
    ARRAY_FOREACH(const Server, server, servers)
        g_array_append_vals(sizes, &(gint64){server_log_size(server)}, 1);
    return sizes;
}

char *server_last_complaint(const Server *server, const char *pattern)
{
    g_autofree char *text = read_end_of_log(server);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    for (guint i = g_strv_length(lines); i-- > 0;) {
        if (!g_regex_match(regex, lines[i], 0, NULL) ||
            strstr(lines[i], "due to administrator command"))
            continue;
        GString *complaint = g_string_new(NULL);
        for (guint k = i; lines[k] && k < i + 4; k++) {
            const char *message = text_after_first(lines[k], "] ");
            if (k > i && *lines[k] != '\t' && !strstr(lines[k], "DETAIL:  ") &&
                !strstr(lines[k], "HINT:  "))
                break;
            g_string_append_printf(
                complaint, "%s%.400s", k > i ? "\n" : "",
                text_skip_spaces(message && *lines[k] != '\t' ? message : lines[k]));
        }
        return g_string_free(complaint, FALSE);
    }
    return NULL;
}

gboolean server_add_complaint(const Server *server, const char *pattern, GError **error)
{
    g_autofree char *complaint = server_last_complaint(server, pattern);
    return complaint ? error_detail(error, "%s", complaint) : FALSE;
}
