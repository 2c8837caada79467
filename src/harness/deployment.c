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

const Labels *cluster_addresses(const Plan *plan, const Workspace *workspace)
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

Cluster *cluster_new(const Job *job, const Workspace *workspace, const Installation *installation,
                     const Labels *limits, const char *folder)
{
    Cluster cluster = {job,    workspace, installation,
                       limits, folder,    g_ptr_array_new_with_free_func(g_free)};
    const Labels *addresses = cluster_addresses(job->plan, workspace);
    ARRAY_FOREACH(const JobNode, node, job->nodes) {
        Server server = {node};
        if (node->conninfo)
            server.conninfo = labels_get(workspace->live_conninfos, node->conninfo);
        else
            server = (Server){node, labels_get(addresses, node->name), FIRST_PORT + (int)node_index,
                              text_intern("%s/%s", folder, node->name),
                              text_intern("%s/%s.log", folder, node->name)};
        g_ptr_array_add(cluster.servers, g_memdup2(&server, sizeof server));
    }
    return g_memdup2(&cluster, sizeof cluster);
}

void cluster_free(Cluster *cluster)
{
    ARRAY_FOREACH(const Server, server, cluster->servers)
        server_begin_abort(server);
    ARRAY_FOREACH(Server, server, cluster->servers)
        server_abort(server);
    ARRAY_FOREACH(Server, server, cluster->servers) {
        tablespaces_remove(server);
        g_clear_pointer(&server->catalog, catalog_free);
    }
    g_ptr_array_unref(cluster->servers);
    g_free(cluster);
}

Server *cluster_server(const Cluster *cluster, const char *node)
{
    ARRAY_FOREACH(Server, server, cluster->servers)
        if (server->node->name == node)
            return server;
    return NULL;
}

static gboolean copy_folder(const Cluster *cluster, const char *from, const char *to,
                            const Patience *patience, GError **error)
{
    return workspace_run(cluster->workspace, WORDS("cp", "-Rp", from, to), patience, error);
}

/* initdb runs once for each build, and every new node is a copy of what it made. */
static const char *empty_node(const Cluster *cluster, const Patience *patience, GError **error)
{
    const Installation *installation = cluster->installation;
    const char *folder =
        text_intern("%s/initdb-%s", cluster->workspace->folder,
                    source_hash(installation->bindir, strlen(installation->bindir)));
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return folder;
    const char *conf = text_intern("%s/postgresql.conf", folder),
               *line = "include '" SERVER_SETTINGS_FILE "'\n";
    gboolean is_made = workspace_run(cluster->workspace,
                                     WORDS(installation_program(installation, "initdb"),
                                           "--no-sync", "--username=postgres", "--auth=trust",
                                           "--no-locale", "--encoding=UTF8", folder),
                                     patience, error);
    int fd = is_made ? open(conf, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW) : -1;
    if (is_made && (fd < 0 || !file_write_all(fd, line, strlen(line))))
        is_made = error_errno(error, ERROR_SYSTEM, "write", conf);
    if (fd >= 0)
        close(fd);
    if (!is_made)
        file_remove_tree(folder);
    return is_made ? folder : NULL;
}

static gboolean make_node(const Cluster *cluster, const Server *server, const Patience *patience,
                          GError **error)
{
    const Server *primary = cluster_server(cluster, server->node->standby_of);
    if (!primary) {
        const char *empty = empty_node(cluster, patience, error);
        return empty && copy_folder(cluster, empty, server->data, patience, error);
    }
    const char *conninfo =
        text_intern("%s application_name=%s", primary->conninfo, server->node->name);
    return workspace_run(
        cluster->workspace,
        WORDS(installation_program(cluster->installation, "pg_basebackup"), "--dbname", conninfo,
              "--pgdata", server->data, "--write-recovery-conf", "--create-slot", "--slot",
              link_standby_slot(server->node->name), "--checkpoint=fast", "--no-sync"),
        patience, error);
}

static gboolean start(const Cluster *cluster, Server *server, gboolean is_for_copying,
                      GError **error)
{
    const Labels *settings = labels_merge(cluster->limits, server->node->settings);
    /* Each copy is synced before it is measured, so the original need not be. */
    if (is_for_copying)
        settings =
            labels_merge(labels_with(settings, "fsync", "off"), server->node->setup_settings);
    return server_start(server, cluster->workspace, cluster->installation, settings, error);
}

static gboolean make_empty_folder(const Cluster *cluster, GError **error)
{
    const ProcessUser *user = cluster->workspace->user;
    if (!cluster->workspace->folder)
        return TRUE;
    file_remove_tree(cluster->folder);
    return file_make_folder(cluster->folder, error) &&
           (!user || chown(cluster->folder, user->uid, user->gid) == 0 ||
            error_errno(error, ERROR_SYSTEM, "change the owner of", cluster->folder));
}

gboolean cluster_read_catalogs(Cluster *cluster, const Patience *patience, GError **error)
{
    ARRAY_FOREACH(Server, server, cluster->servers) {
        Catalog *catalog = catalog_read(server, patience, error);
        if (!catalog)
            return FALSE;
        g_clear_pointer(&server->catalog, catalog_free);
        server->catalog = catalog;
    }
    return TRUE;
}

gboolean cluster_create(Cluster *cluster, gboolean is_for_copying, const Patience *patience,
                        GError **error)
{
    if (!make_empty_folder(cluster, error))
        return FALSE;
    ARRAY_FOREACH(Server, server, cluster->servers)
        if (server->data && !(make_node(cluster, server, patience, error) &&
                              start(cluster, server, is_for_copying, error) &&
                              server_await(server, patience, error)))
            return FALSE;
    return cluster_read_catalogs(cluster, patience, error);
}

gboolean cluster_restore(Cluster *cluster, const char *from, const Patience *patience,
                         GError **error)
{
    if (!make_empty_folder(cluster, error))
        return FALSE;
    ARRAY_FOREACH(const Server, server, cluster->servers)
        if (!copy_folder(cluster, text_intern("%s/%s", from, server->node->name), server->data,
                         patience, error))
            return FALSE;
    if (!tablespaces_restore(cluster, from, patience, error))
        return FALSE;
    platform_sync(cluster->folder);
    ARRAY_FOREACH(Server, server, cluster->servers)
        if (!start(cluster, server, FALSE, error))
            return FALSE;
    ARRAY_FOREACH(Server, server, cluster->servers)
        if (!server_await(server, patience, error))
            return FALSE;
    return cluster_read_catalogs(cluster, patience, error);
}

gboolean cluster_check_alive(const Cluster *cluster, GError **error)
{
    ARRAY_FOREACH(Server, server, cluster->servers)
        if (!server_check_alive(server, error))
            return FALSE;
    return TRUE;
}

/* Primaries come first, and so can still send their last WAL to their standbys. */
gboolean cluster_stop(Cluster *cluster, const Patience *patience, GError **error)
{
    ARRAY_FOREACH(Server, server, cluster->servers)
        if (!server_stop(server, patience, error))
            return FALSE;
    return tablespaces_save(cluster, patience, error);
}
