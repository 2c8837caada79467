/*
 * All the servers of one job, at its variant's addresses and in a folder of their own, so that
 * those of several variants can be up at once. A Deployer opens one.
 */
#pragma once

#include "process/strays.h"
#include "run/postgres/connections.h"
#include "run/run_folder.h"

/* Copying or stopping large servers takes minutes. */
enum { DEPLOYMENT_SECONDS = 3600 };

typedef struct {
    const Job *job;
    const Workspace *workspace;
    const Installation *installation;
    /* The set of variants that have a deployment. Two of one variant would share their ports. */
    GHashTable *open_variants;
    const Labels *limits; /* max_connections and the like; the experiment's settings win */
    gboolean is_original; /* is set up once, with the set-up's settings, to be copied */
    Launcher launch;      /* or NULL */

    char *folder;       /* holds a data directory for each of our nodes; NULL if there are none */
    GPtrArray *servers; /* Server, in the job's order */
    Strays *strays;     /* what its commands have left running; killed when it is closed */
    GThread *syncing;   /* or NULL */
} Deployment;

/*
 * The connection strings of JOB's nodes. They are the same in all its runs, since a subscription
 * has its publisher's baked into the set-up.
 */
const Labels *deployment_addresses(const Job *job, const Workspace *workspace);

/* Copies the fields from `job` to `launch` from LIKE. NAME names its folder. Starts nothing. */
Deployment *deployment_new(Deployment like, const char *name);

/* Makes new, empty nodes and starts them. */
gboolean deployment_create(Deployment *deployment, const Deadline *deadline, GError **error);

/*
 * Call these three in order, to open a copy of the nodes that were saved in the folder FROM.
 * deployment_copy() may run for several deployments at once. deployment_start_copy() also restores
 * the tablespaces, and deployment_await_start() waits until the servers are up.
 */
gboolean deployment_copy(Deployment *deployment, const char *from, const Deadline *deadline,
                         GError **error);
gboolean deployment_start_copy(Deployment *deployment, const char *from, const Deadline *deadline,
                               GError **error);
gboolean deployment_await_start(const Deployment *deployment, const Deadline *deadline,
                                GError **error);

/* Stops all nodes cleanly, once replication is streaming, and starts them again. */
gboolean deployment_restart(Deployment *deployment, const Deadline *deadline, GError **error);

void deployment_begin_sync(Deployment *deployment);

/*
 * Waits until replication streams and the data is on disk. The servers may be inspected before
 * that, but not measured.
 */
gboolean deployment_await_ready(Deployment *deployment, const Deadline *deadline, GError **error);

/* Reads each server's ServerFeatures. Call it again after a set-up, which may change them. */
gboolean deployment_read_features(Deployment *deployment, const Deadline *deadline, GError **error);

/* Starts a node that is stopped, with the settings that it always has. It is not yet ready. */
gboolean deployment_start(const Deployment *deployment, Server *server, GError **error);

Server *deployment_server(const Deployment *deployment, const char *node);
gboolean deployment_check_alive(const Deployment *deployment, GError **error);

/* Stops cleanly, and hands over the folder, with all that deployment_copy() needs, or NULL. */
char *deployment_save(Deployment *deployment, const Deadline *deadline, GError **error);

/*
 * Kills the strays, stops the servers, and removes the files that the next run cannot reuse. Unless
 * the deployment was saved, WRITER gets the servers' logs. Any thread may call this.
 */
void deployment_clear_away(Deployment *deployment, RunFolderWriter *writer);

/* Call deployment_clear_away() first. */
void deployment_free(Deployment *deployment);

/* Clears it away and frees it. */
void deployment_close(Deployment *deployment, RunFolderWriter *writer);
