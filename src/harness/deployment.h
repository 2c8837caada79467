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
} Deployment;

/*
 * The connection strings of PLAN's nodes. They are the same in every run, since a subscription has
 * its publisher's baked in.
 */
const Labels *deployment_addresses(const Plan *plan, const Workspace *workspace);

Deployment *deployment_new(const Job *job, const Workspace *workspace,
                           const Installation *installation, const Labels *limits,
                           const char *folder);

/* Stops whatever still runs, at once. The files stay. */
void deployment_free(Deployment *deployment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deployment, deployment_free)

Server *deployment_server(const Deployment *deployment, const char *node);

/* Makes new, empty nodes and starts them, with the set-up's settings if IS_FOR_COPYING. */
gboolean deployment_create(Deployment *deployment, gboolean is_for_copying,
                           const Deadline *deadline, GError **error);

/* Copies the nodes in the folder FROM, syncs them to disk, and starts them. */
gboolean deployment_restore(Deployment *deployment, const char *from, const Deadline *deadline,
                            GError **error);

/* Asks the servers what they have. Both of the above do, and a set-up may change the answer. */
gboolean deployment_read_catalogs(Deployment *deployment, const Deadline *deadline, GError **error);

gboolean deployment_check_alive(const Deployment *deployment, GError **error);

/* A clean stop, after which its folder has all that deployment_restore() needs. */
gboolean deployment_stop(Deployment *deployment, const Deadline *deadline, GError **error);
