/* Where the servers live, and as whom they run. All of it is gone when the harness ends. */
#pragma once

#include "base/process.h"
#include "model/labels.h"
#include "process/deadline.h"
#include "process/janitor.h"

typedef struct {
    Janitor *janitor;
    const ProcessUser *user; /* NULL unless we are root, which a server refuses to be */
    const char *user_name;
    char *folder;       /* for data directories */
    char *sockets;      /* apart, since a socket's path must be short */
    char **environment; /* ours, without what would change how PostgreSQL's programs behave */
    ProcessUser account;

    /* Where some nodes were already running: */
    const Labels *live_conninfos; /* each node's conninfo, with every value spelled out */
    char **user_environment;      /* the environment in which those were resolved */
} Workspace;

/*
 * Makes the folders, in PARENT, which the user asked for, or else in USUAL_PARENT if the servers'
 * user can reach that. USER_NAME may be NULL. Without NEEDS_SERVERS there is only a janitor.
 */
Workspace *workspace_new(const char *parent, const char *usual_parent, const char *user_name,
                         gboolean needs_servers, GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* Whether the servers' user can run, or enter, PATH. */
gboolean workspace_can_reach(const Workspace *workspace, const char *path);

/* Makes PATH the servers' user's own. */
gboolean workspace_hand_over(const Workspace *workspace, const char *path, GError **error);

/*
 * Makes an empty folder that we can write and a server can read. Unless it is FOR_OUR_SERVERS
 * alone, it lies outside the workspace, which no other can enter. The caller removes it.
 */
char *workspace_make_scratch(const Workspace *workspace, gboolean for_our_servers, GError **error);

/* The spec for running one of PostgreSQL's programs as the servers' user. */
ProcessSpec workspace_spec(const Workspace *workspace, const char *const *argv);

/* Runs such a program to its end. */
gboolean workspace_run(const Workspace *workspace, const char *const *argv,
                       const Deadline *deadline, GError **error);

/* Copies a folder as the servers' user, by cloning its files where the file system can. */
gboolean workspace_copy(const Workspace *workspace, const char *from, const char *to,
                        const Deadline *deadline, GError **error);
