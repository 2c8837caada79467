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
    /* Holds the job's variant while this exists, since a second would share its ports. */
    GHashTable *open_variants;
    const Labels *limits; /* sized settings, under the experiment's own */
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

/* Takes the fields above the gap from LIKE. NAME is that of its folder. Starts nothing. */
Deployment *deployment_new(Deployment like, const char *name);

/* Makes new, empty nodes and starts them. */
gboolean deployment_create(Deployment *deployment, const Deadline *deadline, GError **error);

/*
 * These three restore the nodes in the folder FROM. Only the first may run beside that of another
 * deployment. The second also claims their tablespaces, and the third waits until they are up.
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

/* It must be streaming and on disk before it is measured, but it can be inspected meanwhile. */
gboolean deployment_await_ready(Deployment *deployment, const Deadline *deadline, GError **error);

/* Asks the servers what they have. Creating does, and a set-up may change the answer. */
gboolean deployment_read_features(Deployment *deployment, const Deadline *deadline, GError **error);

/* Starts a node that is stopped, with the settings that it always has. It is not yet ready. */
gboolean deployment_start(const Deployment *deployment, Server *server, GError **error);

Server *deployment_server(const Deployment *deployment, const char *node);
gboolean deployment_check_alive(const Deployment *deployment, GError **error);

/* Stops cleanly, and hands over the folder, with all that deployment_copy() needs, or NULL. */
char *deployment_save(Deployment *deployment, const Deadline *deadline, GError **error);

/* Keeps the logs in WRITER unless it was saved, stops what runs, and trims its files. Any thread.
 */
void deployment_clear_away(Deployment *deployment, RunFolderWriter *writer);

/* Follows that. */
void deployment_free(Deployment *deployment);

/* Both of them. */
void deployment_close(Deployment *deployment, RunFolderWriter *writer);
