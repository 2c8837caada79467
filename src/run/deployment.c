#include "run/deployment.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"
#include "model/crash.h"
#include "model/facts.h"
#include "process/capped_file.h"
#include "process/child.h"
#include "run/postgres/for_each_server.h"
#include "run/postgres/leftovers.h"
#include "run/postgres/links.h"
#include "run/postgres/replication.h"
#include "run/postgres/server_features.h"
#include "run/postgres/tablespaces.h"
#include "run/programs.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/*
 * No TCP port is opened. The number only names a socket in our private folder, so it cannot clash.
 */
enum { FIRST_PORT = 6101 };

enum { KEPT_LOG_BYTES = MEBIBYTE / 2 };

static int first_port(const Job *job)
{
    guint variant = experiment_variant_index(job->experiment, job->declared);
    return FIRST_PORT + (int)(variant * job->nodes->len);
}

const Labels *deployment_addresses(const Job *job, const Workspace *workspace)
{
    const Labels *addresses = NULL;
    const char *host = workspace->sockets ? workspace->sockets : "";
    ARRAY_FOREACH(const char, node, job->experiment->nodes) {
        const char *port = text_intern("%d", first_port(job) + (int)node_index);
        addresses = labels_with(addresses, text_intern("%s.host", node), host);
        addresses = labels_with(addresses, text_intern("%s.port", node), port);
        addresses =
            labels_with(addresses, node,
                        text_intern("host=%s port=%s user=postgres dbname=postgres", host, port));
    }
    return addresses;
}

Deployment *deployment_new(Deployment like, const char *name)
{
    const Job *job = like.job;
    g_assert(!g_hash_table_contains(like.open_variants, job->variant));
    g_hash_table_add(like.open_variants, (gpointer)job->variant);
    const Workspace *workspace = like.workspace;
    Deployment *deployment = g_memdup2(&like, sizeof like);
    deployment->folder = workspace->folder ? g_build_filename(workspace->folder, name, NULL) : NULL;
    /* Unless every server is ours, a daemon may be the user's own, which a command has restarted.
     */
    deployment->strays = strays_new(workspace->janitor, job_can_copy_setup(job));
    deployment->servers = g_ptr_array_new_with_free_func(g_free);
    const Labels *addresses = deployment_addresses(job, workspace);
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        Server server = {.node = node,
                         .primary = deployment_server(deployment, node->standby_of),
                         .label = job->nodes->len > 1 ? node->name : "",
                         .workspace = workspace,
                         .installation = like.installation,
                         .launch = like.launch,
                         .watchers = g_hash_table_new(NULL, NULL)};
        if (node->conninfo) {
            server.conninfo = labels_get(workspace->live_conninfos, node->conninfo);
        } else {
            server.conninfo = labels_get(addresses, node->name);
            server.port = first_port(job) + (int)node_index;
            server.data = g_build_filename(deployment->folder, node->name, NULL);
            server.log = g_strconcat(server.data, ".log", NULL);
        }
        g_ptr_array_add(deployment->servers, g_memdup2(&server, sizeof server));
    }
    return deployment;
}

static gpointer sync_folder(gpointer folder)
{
    platform_sync(folder);
    return NULL;
}

void deployment_begin_sync(Deployment *deployment)
{
    g_assert(!deployment->syncing);
    if (deployment->folder)
        deployment->syncing = g_thread_new("sync", sync_folder, deployment->folder);
}

static void await_sync(Deployment *deployment)
{
    if (deployment->syncing)
        g_thread_join(g_steal_pointer(&deployment->syncing));
}

gboolean deployment_await_ready(Deployment *deployment, const Deadline *deadline, GError **error)
{
    g_autoptr(Connections) connections = connections_new();
    Replication replication = {.connections = connections,
                               .servers = deployment->servers,
                               .deadline = deadline,
                               .is_starting = TRUE};
    if (!replication_await_ready(&replication, error))
        return FALSE;
    await_sync(deployment);
    return TRUE;
}

static void keep_log(const Deployment *deployment, const Server *server, RunFolderWriter *writer)
{
    g_autofree char *name = g_strdup_printf(
        "%sserver-%s.log", deployment->is_original ? "setup-" : "", server->node->name);
    const char *path = run_folder_new_path(writer, name);
    if (capped_file_copy(server->log, path, KEPT_LOG_BYTES, NULL))
        run_folder_add_file(writer, path, ROLE_ATTACHMENT, NULL, NULL);
}

static gboolean trim_data(Server *server, gconstpointer data G_GNUC_UNUSED,
                          GError **error G_GNUC_UNUSED)
{
    if (server->data)
        leftovers_trim(server->data);
    return TRUE;
}

/* Beside the data directories are the logs, and whatever a command put there. */
static void trim_folder(const Deployment *deployment)
{
    for_each_server(deployment->servers, trim_data, NULL, NULL);
    g_autoptr(GPtrArray) names = file_list(deployment->folder, NULL);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *path = g_build_filename(deployment->folder, name, NULL);
        if (!deployment_server(deployment, text_intern_string(name)))
            file_remove_tree(path);
    }
}

void deployment_clear_away(Deployment *deployment, RunFolderWriter *writer)
{
    g_clear_pointer(&deployment->strays, strays_free);
    await_sync(deployment);
    ARRAY_FOREACH(const Server, server, deployment->servers)
        if (deployment->folder && server->log)
            keep_log(deployment, server, writer);
    ARRAY_FOREACH(const Server, server, deployment->servers)
        if (server->has_crashed)
            run_folder_add_facts(writer, "", FACTS_CRASH,
                                 labels_with(NULL, CRASH_NODE, server->node->name));
    ARRAY_FOREACH(const Server, server, deployment->servers)
        server_begin_abort(server);
    ARRAY_FOREACH(Server, server, deployment->servers)
        server_abort(server);
    ARRAY_FOREACH(const Server, server, deployment->servers)
        tablespaces_remove(server);
    if (deployment->folder && deployment->is_original)
        file_remove_tree(deployment->folder);
    else if (deployment->folder)
        trim_folder(deployment);
}

void deployment_free(Deployment *deployment)
{
    ARRAY_FOREACH(Server, server, deployment->servers) {
        g_clear_pointer(&server->features, server_features_free);
        g_hash_table_unref(server->watchers);
        g_free(server->data);
        g_free(server->log);
    }
    g_hash_table_remove(deployment->open_variants, deployment->job->variant);
    g_ptr_array_unref(deployment->servers);
    g_free(deployment->folder);
    g_free(deployment);
}

void deployment_close(Deployment *deployment, RunFolderWriter *writer)
{
    deployment_clear_away(deployment, writer);
    deployment_free(deployment);
}

Server *deployment_server(const Deployment *deployment, const char *node)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (server->node->name == node)
            return server;
    return NULL;
}

static gboolean run_initdb(const Server *server, const char *folder, const Deadline *deadline,
                           GError **error)
{
    g_autofree char *initdb = installation_program(server->installation, "initdb");
    ServerSetup setup = server->node->setup;
    g_auto(GStrv) options = NULL;
    if (setup.initdb && !g_shell_parse_argv(setup.initdb, NULL, &options, error))
        return FALSE;
    /* The experiment's options come last, and so override ours. */
    g_autoptr(GPtrArray) argv =
        text_array(WORDS(initdb, "--no-sync", "--username=postgres", "--auth=trust", "--no-locale",
                         "--encoding=UTF8", "--pgdata", folder));
    for (char **option = options; option && *option; option++)
        g_ptr_array_add(argv, *option);
    g_ptr_array_add(argv, NULL);
    g_auto(GStrv) environment = server_setup_environment(setup, server->workspace->environment);
    Child child = {.spec = workspace_spec(server->workspace, (const char *const *)argv->pdata),
                   .name = "initdb"};
    child.spec.environment = (const char *const *)environment;
    if (!child_run(&child, server->workspace->janitor, deadline, error))
        return FALSE;
    g_autofree char *conf = g_build_filename(folder, "postgresql.conf", NULL);
    const char *line = "include '" SERVER_SETTINGS_FILE "'\n";
    /* O_NOFOLLOW keeps root from following a link that the servers' user has made. */
    int fd = open(conf, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW);
    if (fd < 0)
        return error_errno(error, ERROR_SYSTEM, "write", conf);
    gboolean is_written = file_write_all(fd, line, strlen(line));
    if (!is_written)
        error_errno(error, ERROR_SYSTEM, "write", conf);
    close(fd);
    return is_written;
}

/* initdb runs once for each build and set-up, and every new primary is a copy of what it made. */
static gboolean make_primary(const Server *server, const Deadline *deadline, GError **error)
{
    ServerSetup setup = server->node->setup;
    /* FACT_BINDIR is the same for all layouts of a build, so they share one initdb. */
    g_autofree char *key = g_strjoin("\n", labels_get(server->installation->facts, FACT_BINDIR),
                                     labels_text(setup.environment), setup.initdb, NULL);
    g_autofree char *empty =
        g_strdup_printf("%s/initdb-%s", server->workspace->folder, source_hash(key, strlen(key)));
    if (!g_file_test(empty, G_FILE_TEST_IS_DIR) && !run_initdb(server, empty, deadline, error)) {
        file_remove_tree(empty);
        return FALSE;
    }
    return workspace_copy(server->workspace, empty, server->data, deadline, error);
}

static gboolean make_node(const Server *server, const Deadline *deadline, GError **error)
{
    if (!server->primary)
        return make_primary(server, deadline, error);
    g_autofree char *program = installation_program(server->installation, "pg_basebackup");
    g_autofree char *conninfo =
        g_strdup_printf("%s application_name=%s", server->primary->conninfo, server->node->name);
    return workspace_run(server->workspace,
                         WORDS(program, "--dbname", conninfo, "--pgdata", server->data,
                               "--write-recovery-conf", "--create-slot", "--slot",
                               link_standby_slot(server->node->name), "--checkpoint=fast",
                               "--no-sync"),
                         deadline, error);
}

gboolean deployment_start(const Deployment *deployment, Server *server, GError **error)
{
    const Labels *settings = labels_merge(deployment->limits, server->node->settings);
    /* Each copy is synced before it is measured, so the original need not be. */
    if (deployment->is_original)
        settings =
            labels_merge(labels_with(settings, "fsync", "off"), server->node->setup_settings);
    return server_start(server, settings, error);
}

static gboolean make_folder(const Deployment *deployment, GError **error)
{
    if (!deployment->folder)
        return TRUE;
    if (!file_make_folder(deployment->folder, error))
        return FALSE;
    return workspace_hand_over(deployment->workspace, deployment->folder, error);
}

static gboolean read_features(Server *server, gconstpointer deadline, GError **error)
{
    ServerFeatures *features = server_features_read(server, deadline, error);
    if (!features)
        return FALSE;
    g_clear_pointer(&server->features, server_features_free);
    server->features = features;
    return TRUE;
}

gboolean deployment_read_features(Deployment *deployment, const Deadline *deadline, GError **error)
{
    return for_each_server(deployment->servers, read_features, deadline, error);
}

gboolean deployment_create(Deployment *deployment, const Deadline *deadline, GError **error)
{
    if (deployment->folder)
        file_remove_tree(deployment->folder);
    if (!make_folder(deployment, error))
        return FALSE;
    ARRAY_FOREACH(Server, server, deployment->servers) {
        if (!server->data)
            continue;
        if (!make_node(server, deadline, error) || !deployment_start(deployment, server, error) ||
            !server_await(server, deadline, error))
            return FALSE;
    }
    return deployment_read_features(deployment, deadline, error);
}

typedef struct {
    const char *from, *to; /* each holds a data directory for every node */
    const Deadline *deadline;
} Copying;

static gboolean copy_original(Server *server, gconstpointer data, GError **error)
{
    const Copying *copying = data;
    g_autofree char *original = g_build_filename(copying->from, server->node->name, NULL);
    if (!leftovers_match(server->data, original, error))
        return FALSE;
    return workspace_copy(server->workspace, original, copying->to, copying->deadline, error);
}

static gboolean start_all(const Deployment *deployment, GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!deployment_start(deployment, server, error))
            return FALSE;
    return TRUE;
}

gboolean deployment_await_start(const Deployment *deployment, const Deadline *deadline,
                                GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!server_await(server, deadline, error))
            return FALSE;
    return TRUE;
}

/* Primaries come first, and so can still send their last WAL to their standbys. */
static gboolean stop_all(const Deployment *deployment, const Deadline *deadline, GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!server_stop(server, deadline, error))
            return FALSE;
    return TRUE;
}

gboolean deployment_restart(Deployment *deployment, const Deadline *deadline, GError **error)
{
    return deployment_await_ready(deployment, deadline, error) &&
           stop_all(deployment, deadline, error) && start_all(deployment, error) &&
           deployment_await_start(deployment, deadline, error);
}

gboolean deployment_copy(Deployment *deployment, const char *from, const Deadline *deadline,
                         GError **error)
{
    Copying copying = {.from = from, .to = deployment->folder, .deadline = deadline};
    return make_folder(deployment, error) &&
           for_each_server(deployment->servers, copy_original, &copying, error);
}

gboolean deployment_start_copy(Deployment *deployment, const char *from, const Deadline *deadline,
                               GError **error)
{
    return tablespaces_restore(deployment->servers, from, deadline, error) &&
           start_all(deployment, error);
}

gboolean deployment_check_alive(const Deployment *deployment, GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!server_check_alive(server, error))
            return FALSE;
    return TRUE;
}

char *deployment_save(Deployment *deployment, const Deadline *deadline, GError **error)
{
    if (!stop_all(deployment, deadline, error))
        return NULL;
    if (!tablespaces_save(deployment->servers, deployment->folder, deadline, error))
        return NULL;
    return g_steal_pointer(&deployment->folder);
}
