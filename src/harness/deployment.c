#include "harness/deployment.h"

#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/text.h"
#include "harness/postgres/catalog.h"
#include "harness/postgres/links.h"
#include "harness/postgres/tablespaces.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Only part of a socket's name, in a folder that is ours alone. */
enum { FIRST_PORT = 6101 };

const Labels *deployment_addresses(const Plan *plan, const Workspace *workspace)
{
    const Labels *addresses = NULL;
    const char *host = workspace->sockets ? workspace->sockets : "";
    ARRAY_FOREACH(const char, node, plan->nodes) {
        const char *port = text_intern("%u", FIRST_PORT + node_index);
        addresses = labels_with(addresses, text_intern("%s.host", node), host);
        addresses = labels_with(addresses, text_intern("%s.port", node), port);
        addresses =
            labels_with(addresses, node,
                        text_intern("host=%s port=%s user=postgres dbname=postgres", host, port));
    }
    return addresses;
}

Deployment *deployment_new(const Job *job, const Workspace *workspace,
                           const Installation *installation, const Labels *limits,
                           const char *folder)
{
    Deployment deployment = {job,    workspace, installation,
                             limits, folder,    g_ptr_array_new_with_free_func(g_free)};
    const Labels *addresses = deployment_addresses(job->plan, workspace);
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        Server server = {node};
        if (node->conninfo)
            server.conninfo = labels_get(workspace->live_conninfos, node->conninfo);
        else
            server = (Server){node, labels_get(addresses, node->name), FIRST_PORT + (int)node_index,
                              text_intern("%s/%s", folder, node->name),
                              text_intern("%s/%s.log", folder, node->name)};
        g_ptr_array_add(deployment.servers, g_memdup2(&server, sizeof server));
    }
    return g_memdup2(&deployment, sizeof deployment);
}

void deployment_free(Deployment *deployment)
{
    ARRAY_FOREACH(const Server, server, deployment->servers)
        server_begin_abort(server);
    ARRAY_FOREACH(Server, server, deployment->servers)
        server_abort(server);
    ARRAY_FOREACH(Server, server, deployment->servers) {
        tablespaces_remove(server);
        g_clear_pointer(&server->catalog, catalog_free);
    }
    g_ptr_array_unref(deployment->servers);
    g_free(deployment);
}

Server *deployment_server(const Deployment *deployment, const char *node)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (server->node->name == node)
            return server;
    return NULL;
}

static gboolean copy_folder(const Deployment *deployment, const char *from, const char *to,
                            const Deadline *deadline, GError **error)
{
    return workspace_run(deployment->workspace, WORDS("cp", "-Rp", from, to), deadline, error);
}

/* initdb runs once for each build, and every new node is a copy of what it made. */
static const char *empty_node(const Deployment *deployment, const Deadline *deadline,
                              GError **error)
{
    const Installation *installation = deployment->installation;
    const char *folder =
        text_intern("%s/initdb-%s", deployment->workspace->folder,
                    source_hash(installation->bindir, strlen(installation->bindir)));
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return folder;
    const char *conf = text_intern("%s/postgresql.conf", folder),
               *line = "include '" SERVER_SETTINGS_FILE "'\n";
    gboolean is_made = workspace_run(deployment->workspace,
                                     WORDS(installation_program(installation, "initdb"),
                                           "--no-sync", "--username=postgres", "--auth=trust",
                                           "--no-locale", "--encoding=UTF8", folder),
                                     deadline, error);
    int fd = is_made ? open(conf, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW) : -1;
    if (is_made && (fd < 0 || !file_write_all(fd, line, strlen(line))))
        is_made = error_errno(error, ERROR_SYSTEM, "write", conf);
    if (fd >= 0)
        close(fd);
    if (!is_made)
        file_remove_tree(folder);
    return is_made ? folder : NULL;
}

static gboolean make_node(const Deployment *deployment, const Server *server,
                          const Deadline *deadline, GError **error)
{
    const Server *primary = deployment_server(deployment, server->node->standby_of);
    if (!primary) {
        const char *empty = empty_node(deployment, deadline, error);
        return empty && copy_folder(deployment, empty, server->data, deadline, error);
    }
    const char *conninfo =
        text_intern("%s application_name=%s", primary->conninfo, server->node->name);
    return workspace_run(
        deployment->workspace,
        WORDS(installation_program(deployment->installation, "pg_basebackup"), "--dbname", conninfo,
              "--pgdata", server->data, "--write-recovery-conf", "--create-slot", "--slot",
              link_standby_slot(server->node->name), "--checkpoint=fast", "--no-sync"),
        deadline, error);
}

static gboolean start(const Deployment *deployment, Server *server, gboolean is_for_copying,
                      GError **error)
{
    const Labels *settings = labels_merge(deployment->limits, server->node->settings);
    /* Each copy is synced before it is measured, so the original need not be. */
    if (is_for_copying)
        settings =
            labels_merge(labels_with(settings, "fsync", "off"), server->node->setup_settings);
    return server_start(server, deployment->workspace, deployment->installation, settings, error);
}

static gboolean make_empty_folder(const Deployment *deployment, GError **error)
{
    const ProcessUser *user = deployment->workspace->user;
    if (!deployment->workspace->folder)
        return TRUE;
    file_remove_tree(deployment->folder);
    return file_make_folder(deployment->folder, error) &&
           (!user || chown(deployment->folder, user->uid, user->gid) == 0 ||
            error_errno(error, ERROR_SYSTEM, "change the owner of", deployment->folder));
}

gboolean deployment_read_catalogs(Deployment *deployment, const Deadline *deadline, GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers) {
        Catalog *catalog = catalog_read(server, deadline, error);
        if (!catalog)
            return FALSE;
        g_clear_pointer(&server->catalog, catalog_free);
        server->catalog = catalog;
    }
    return TRUE;
}

gboolean deployment_create(Deployment *deployment, gboolean is_for_copying,
                           const Deadline *deadline, GError **error)
{
    if (!make_empty_folder(deployment, error))
        return FALSE;
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (server->data && !(make_node(deployment, server, deadline, error) &&
                              start(deployment, server, is_for_copying, error) &&
                              server_await(server, deadline, error)))
            return FALSE;
    return deployment_read_catalogs(deployment, deadline, error);
}

gboolean deployment_restore(Deployment *deployment, const char *from, const Deadline *deadline,
                            GError **error)
{
    if (!make_empty_folder(deployment, error))
        return FALSE;
    ARRAY_FOREACH(const Server, server, deployment->servers)
        if (!copy_folder(deployment, text_intern("%s/%s", from, server->node->name), server->data,
                         deadline, error))
            return FALSE;
    if (!tablespaces_restore(deployment, from, deadline, error))
        return FALSE;
    platform_sync(deployment->folder);
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!start(deployment, server, FALSE, error))
            return FALSE;
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!server_await(server, deadline, error))
            return FALSE;
    return deployment_read_catalogs(deployment, deadline, error);
}

gboolean deployment_check_alive(const Deployment *deployment, GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!server_check_alive(server, error))
            return FALSE;
    return TRUE;
}

/* Primaries come first, and so can still send their last WAL to their standbys. */
gboolean deployment_stop(Deployment *deployment, const Deadline *deadline, GError **error)
{
    ARRAY_FOREACH(Server, server, deployment->servers)
        if (!server_stop(server, deadline, error))
            return FALSE;
    return tablespaces_save(deployment, deadline, error);
}
