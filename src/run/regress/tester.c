/* Under --single-step, psql prints each statement and waits for a line before it sends it. */
#include "run/regress/tester.h"

#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define DATABASE "regression"
#define PROMPT_OPENING "*(Single step mode: verify command)*"
#define PROMPT_CLOSING "*(press return to proceed "
#define STATEMENT_TIMEOUT "10s"

enum {
    FIRST_PORT = 4001, /* apart from those of the experiment's nodes */
    HANG_SECONDS = 15,
    DYING_SECONDS = 10,
    POLL_MS = 100,
    PSQL_LOST_CONNECTION = 2,
};

struct Tester {
    TestedBuild build;
    int side;
    const Labels *settings, *suite_settings;
    GPtrArray *crashes;
    char *folder;
    const char *empty, *scratch; /* in that: what initdb made, and where the tests run */
    char **environment;
    JobNode node;
    Server server;
    int tests_begun;

    /* While a test runs: */
    pid_t psql;
    int channel; /* all three of its streams; -1 once it has ended */
    GString *output;
    GPtrArray *lines;
    int passed, line;
    char *sql; /* what it is about to send, or has sent */
};

/* The settings that we write are then the main file, and include the one that initdb wrote. */
static void name_config_file(const Server *server, const Labels *settings G_GNUC_UNUSED,
                             GPtrArray *arguments)
{
    g_ptr_array_add(arguments,
                    g_strdup_printf("--config_file=%s/" SERVER_SETTINGS_FILE, server->data));
}

/* Autovacuum and late commits would change statistics and visibility maps at any moment. */
static const Labels *with_usual_settings(const Labels *settings)
{
    static const char *const usual[][2] = {{"include", "postgresql.conf"},
                                           {"autovacuum", "off"},
                                           {"fsync", "off"},
                                           {"full_page_writes", "off"},
                                           {"jit", "off"},
                                           {"max_prepared_transactions", "2"},
                                           {"statement_timeout", STATEMENT_TIMEOUT},
                                           {"client_min_messages", "log"},
                                           {"log_duration", "on"}};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        settings = labels_with(settings, usual[i][0], usual[i][1]);
    return settings;
}

Tester *tester_new(const TestedBuild *build, int side, const Labels *settings, GPtrArray *crashes)
{
    Tester *tester = g_new(Tester, 1);
    *tester = (Tester){.build = *build,
                       .side = side,
                       .settings = labels_merge(with_usual_settings(settings), build->settings),
                       .crashes = crashes,
                       .node = {.name = build->variant},
                       .server = {.node = &tester->node,
                                  .port = FIRST_PORT + side,
                                  .workspace = build->workspace,
                                  .installation = &tester->build.installation,
                                  .launch = name_config_file},
                       .channel = -1,
                       .output = g_string_new(NULL)};
    /* The server gets these too, so that the tests of dblink and postgres_fdw reach no other. */
    const Labels *address = labels_with(NULL, "PGHOST", build->workspace->sockets);
    address = labels_with(address, "PGPORT", text_intern("%d", tester->server.port));
    tester->node.setup.environment = labels_with(address, "PGUSER", "postgres");
    return tester;
}

/* Returns its wait status. */
static int end_psql(Tester *tester)
{
    int status = 0;
    if (tester->channel >= 0) {
        kill(-tester->psql, SIGKILL);
        close(tester->channel);
        tester->channel = -1;
    }
    if (tester->psql > 0) {
        waitpid(tester->psql, &status, 0);
        janitor_forget(tester->build.workspace->janitor, tester->psql);
    }
    tester->psql = 0;
    return status;
}

void tester_free(Tester *tester)
{
    end_psql(tester);
    server_abort(&tester->server);
    if (tester->folder)
        file_remove_tree(tester->folder);
    g_free(tester->folder);
    g_free(tester->server.data);
    g_free(tester->server.log);
    g_strfreev(tester->environment);
    g_string_free(tester->output, TRUE);
    g_clear_pointer(&tester->lines, g_ptr_array_unref);
    g_free(tester->sql);
    g_free(tester);
}

static gboolean make_empty_cluster(Tester *tester, const Deadline *deadline, GError **error)
{
    tester->folder = workspace_make_scratch(tester->build.workspace, TRUE, error);
    if (!tester->folder)
        return FALSE;
    tester->empty = text_intern("%s/empty", tester->folder);
    tester->scratch = text_intern("%s/scratch", tester->folder);
    tester->server.data = g_build_filename(tester->folder, "data", NULL);
    tester->server.log = g_build_filename(tester->folder, "log", NULL);
    g_autofree char *initdb = installation_program(&tester->build.installation, "initdb");
    return workspace_run(tester->build.workspace,
                         WORDS(initdb, "--no-sync", "--username=postgres", "--auth=trust",
                               "--no-locale", "--encoding=UTF8", "--pgdata", tester->empty),
                         deadline, error);
}

/* What pg_regress gives its tests. */
static void set_environment(Tester *tester, const char *source)
{
    const char *meson = text_intern("%s/pgverdict-build/" CORE_SUITE, tester->build.built_tree);
    const char *library = g_file_test(meson, G_FILE_TEST_IS_DIR)
                              ? meson
                              : text_intern("%s/" CORE_SUITE, tester->build.built_tree);
    const char *const variables[][2] = {
        {"PG_ABS_SRCDIR", source},       {"PG_ABS_BUILDDIR", tester->scratch},
        {"PG_LIBDIR", library},          {"PG_DLSUFFIX", ""}, /* the server adds its own */
        {"PGDATABASE", DATABASE},        {"PGTZ", "America/Los_Angeles"},
        {"PGDATESTYLE", "Postgres, MDY"}};
    ServerSetup setup = tester->node.setup;
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        setup.environment = labels_with(setup.environment, variables[i][0], variables[i][1]);
    g_strfreev(tester->environment);
    tester->environment = server_setup_environment(setup, tester->build.workspace->environment);
}

static gboolean start_server(Tester *tester, const Deadline *deadline, GError **error)
{
    return server_start(&tester->server, tester->suite_settings, error) &&
           server_await(&tester->server, deadline, error);
}

/* In a session of its own, outside the tests' database. */
static gboolean execute(const Tester *tester, const char *sql, const Deadline *deadline,
                        GError **error)
{
    g_autofree char *psql = installation_program(&tester->build.installation, "psql");
    const Workspace *workspace = tester->build.workspace;
    return workspace_run(workspace,
                         WORDS(psql, "-Xq", "-h", workspace->sockets, "-p",
                               text_intern("%d", tester->server.port), "-U", "postgres", "-c", sql),
                         deadline, error);
}

gboolean tester_open(Tester *tester, const Suite *suite, const Deadline *deadline, GError **error)
{
    const TestedBuild *build = &tester->build;
    const Workspace *workspace = build->workspace;
    if (!tester->folder && !make_empty_cluster(tester, deadline, error))
        return FALSE;
    server_abort(&tester->server);
    file_remove_tree(tester->server.data);
    file_remove_tree(tester->scratch);
    const char *source = text_intern("%s/%s", build->tests_tree, suite->folder);
    set_environment(tester, source);
    tester->suite_settings =
        labels_with(tester->settings, "include_if_exists",
                    suite->config ? text_intern("%s/%s", build->tests_tree, suite->config) : NULL);
    /* Tests read and write by relative names, so they get a folder that only points to the tree. */
    return workspace_run(workspace,
                         WORDS("mkdir", "-p", text_intern("%s/results", tester->scratch)), deadline,
                         error) &&
           workspace_run(workspace,
                         WORDS("ln", "-s", text_intern("%s/sql", source),
                               text_intern("%s/data", source), tester->scratch),
                         deadline, error) &&
           workspace_copy(workspace, tester->empty, tester->server.data, deadline, error) &&
           start_server(tester, deadline, error) &&
           execute(tester, "CREATE DATABASE " DATABASE, deadline, error) &&
           execute(tester, "ALTER DATABASE " DATABASE " SET log_min_messages = fatal", deadline,
                   error);
}

static gboolean start_psql(Tester *tester, const Test *test, GError **error)
{
    g_autofree char *text =
        file_read(text_intern("%s/%s", tester->build.tests_tree, test->file), NULL, error);
    if (!text)
        return FALSE;
    g_clear_pointer(&tester->lines, g_ptr_array_unref);
    tester->lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char **lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_ptr_array_add(tester->lines, *line);
    tester->passed = tester->line = 0;
    g_clear_pointer(&tester->sql, g_free);
    g_string_truncate(tester->output, 0);

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return error_errno(error, ERROR_SYSTEM, "make a channel to", "psql");
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    g_autofree char *psql = installation_program(&tester->build.installation, "psql");
    ProcessSpec spec = workspace_spec(tester->build.workspace,
                                      WORDS(psql, "-XqA", "--single-step", "-o", "/dev/null", "-f",
                                            text_intern("sql/%s.sql", test->name)));
    spec.environment = (const char *const *)tester->environment;
    spec.folder = tester->scratch;
    spec.input = spec.output = spec.errors = ends[1];
    tester->psql = process_start(&spec, error);
    close(ends[1]);
    if (tester->psql < 0) {
        close(ends[0]);
        return FALSE;
    }
    tester->channel = ends[0];
    janitor_watch(tester->build.workspace->janitor, tester->psql, SIGKILL);
    return TRUE;
}

static char *start_of_line(const GString *text, char *at)
{
    while (at > text->str && at[-1] != '\n')
        at--;
    return at;
}

/* If OUTPUT ends with a whole prompt, cuts that off and returns its statement. */
static char *take_prompt(GString *output)
{
    if (output->len == 0 || output->str[output->len - 1] != '\n')
        return NULL;
    char *last = start_of_line(output, output->str + output->len - 1);
    char *opening = strstr(last, PROMPT_CLOSING) ? g_strrstr(output->str, PROMPT_OPENING) : NULL;
    const char *start = opening ? text_after_first(opening, "\n") : NULL;
    if (!start || start >= last)
        return NULL;
    char *sql = g_utf8_make_valid(start, last - 1 - start);
    g_string_truncate(output, start_of_line(output, opening) - output->str);
    return sql;
}

/* The next statement; or NULL once psql has ended, or has been ended for taking too long. */
static char *await_prompt(Tester *tester, const Deadline *deadline)
{
    Deadline patience = deadline_new(deadline, HANG_SECONDS);
    while (deadline_check(&patience, "psql", NULL)) {
        if (poll(&(struct pollfd){.fd = tester->channel, .events = POLLIN}, 1, POLL_MS) <= 0)
            continue;
        char block[65536];
        ssize_t got = read(tester->channel, block, sizeof block);
        if (got <= 0) {
            close(tester->channel);
            tester->channel = -1;
            return NULL;
        }
        for (char *nul = block; (nul = memchr(nul, '\0', block + got - nul));)
            *nul = ' ';
        char *sql = take_prompt(g_string_append_len(tester->output, block, got));
        if (sql)
            return sql;
    }
    end_psql(tester);
    return NULL;
}

/* Waits for the statement that is under way, and shows it to ONLOOKER. */
static void follow(Tester *tester, const Test *test, Onlooker onlooker, gpointer data,
                   const Deadline *deadline)
{
    char *next = await_prompt(tester, deadline);
    g_autofree char *output = g_utf8_make_valid(tester->output->str, (gssize)tester->output->len);
    g_string_truncate(tester->output, 0);
    g_auto(Reply) reply = reply_read(output);
    reply.has_failed |= tester->psql == 0;
    if (tester->sql)
        tester->line = reply_find_line(&reply, tester->sql, tester->lines, &tester->passed);
    onlooker(&(Executed){tester->side, test, tester->sql, tester->line, &reply}, data);
    if (next) {
        g_free(tester->sql);
        tester->sql = next;
    }
}

static void note_crash(const Tester *tester, const Test *test, const GError *death)
{
    ARRAY_FOREACH(const RegressStatement, known, tester->crashes)
        if (known->file == test->file && known->variant == tester->build.variant)
            return;
    g_autofree char *complaint = server_last_complaint(&tester->server, CRASH_COMPLAINT);
    const char *text = complaint ? complaint : death->message;
    regress_add(tester->crashes,
                (RegressStatement){.file = test->file,
                                   .line = tester->line,
                                   .sql = text_intern_string(tester->sql),
                                   .variant = tester->build.variant,
                                   .complaint = text_intern_span(text, strcspn(text, "\n"))});
}

/* psql hears of a crash before the postmaster has ended, and ends in the same way after a FATAL. */
static gboolean finish_test(Tester *tester, const Test *test, const Deadline *deadline,
                            GError **error)
{
    int status = end_psql(tester);
    Deadline patience = deadline_new(NULL, DYING_SECONDS);
    gboolean is_dying = WIFEXITED(status) && WEXITSTATUS(status) == PSQL_LOST_CONNECTION &&
                        !execute(tester, "SELECT pg_sleep(0.2)", &patience, NULL);
    g_autoptr(GError) death = NULL;
    for (gint64 since = g_get_monotonic_time(); server_check_alive(&tester->server, &death);)
        if (!is_dying || !deadline_nap(&patience, since, "the server", NULL))
            return TRUE;
    note_crash(tester, test, death);
    return start_server(tester, deadline, error);
}

gboolean testers_run(Tester *const *testers, int count, const Test *test, Onlooker onlooker,
                     gpointer data, const Deadline *deadline, GError **error)
{
    /* One processor may be slower than another for minutes, so the sides swap with each test. */
    for (int i = 0; count > 1 && i < count; i++)
        if (testers[i]->server.pid > 0)
            platform_keep_on_processor(testers[i]->server.pid, getpid(),
                                       (i + testers[i]->tests_begun++) % count);
    gboolean is_ok = TRUE;
    for (int i = 0; is_ok && i < count; i++)
        is_ok = start_psql(testers[i], test, error);
    for (int turn = 0, running = is_ok; running; turn++) {
        running = 0;
        for (int i = 0; i < count; i++)
            if (testers[i]->channel >= 0)
                follow(testers[i], test, onlooker, data, deadline);
        /* The side that goes first may get a core sooner, so they take turns at that. */
        for (int i = 0; i < count; i++) {
            int channel = testers[(i + turn) % count]->channel;
            running += channel >= 0;
            if (channel >= 0)
                send(channel, "\n", 1, MSG_NOSIGNAL);
        }
    }
    is_ok = is_ok && deadline_check(deadline, test->name, error);
    for (int i = 0; i < count; i++)
        is_ok = finish_test(testers[i], test, deadline, is_ok ? error : NULL) && is_ok;
    return is_ok;
}

gboolean tester_excuse(GError **failure, const Deadline *deadline, GError **error)
{
    if (*failure && (deadline_is_interrupted() || deadline_check(deadline, "", NULL))) {
        g_propagate_error(error, g_steal_pointer(failure));
        return FALSE;
    }
    g_clear_error(failure);
    return TRUE;
}
