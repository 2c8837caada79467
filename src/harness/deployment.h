/* All the servers of one job. */
#pragma once

#include "harness/postgres/connections.h"

typedef struct {
    const Job *job;
    const Workspace *workspace;
    const Installation *installation;
    const Labels *limits; /* sized settings, under the experiment's own */
    const char *folder;   /* holds a data directory for each of our nodes */
    GPtrArray *servers;   /* Server, in the job's order */
} Cluster;

/*
 * The connection strings of PLAN's nodes. They are the same in every run, since a subscription has
 * its publisher's baked in.
 */
const Labels *cluster_addresses(const Plan *plan, const Workspace *workspace);

Cluster *cluster_new(const Job *job, const Workspace *workspace, const Installation *installation,
                     const Labels *limits, const char *folder);

/* Stops whatever still runs, at once. The files stay. */
void cluster_free(Cluster *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cluster, cluster_free)

Server *cluster_server(const Cluster *cluster, const char *node);

/* Makes new, empty nodes and starts them, with the set-up's settings if IS_FOR_COPYING. */
gboolean cluster_create(Cluster *cluster, gboolean is_for_copying, const Patience *patience,
                        GError **error);

/* Copies the nodes in the folder FROM, syncs them to disk, and starts them. */
gboolean cluster_restore(Cluster *cluster, const char *from, const Patience *patience,
                         GError **error);

/* Asks the servers what they have. Both of the above do, and a set-up may change the answer. */
gboolean cluster_read_catalogs(Cluster *cluster, const Patience *patience, GError **error);

gboolean cluster_check_alive(const Cluster *cluster, GError **error);

/* A clean stop, after which its folder has all that cluster_restore() needs. */
gboolean cluster_stop(Cluster *cluster, const Patience *patience, GError **error);
