/* One PostgreSQL server: a child of ours on a private socket, or one that was already running. */
#pragma once

#include "plan/job.h"
#include "process/deadline.h"
#include "run/postgres/installation.h"
#include "run/workspace.h"

typedef struct ServerFeatures ServerFeatures;

typedef struct Server Server;

/* Edits the command line of SERVER, whose array owns its words, before each start with SETTINGS. */
typedef void (*Launcher)(const Server *server, const Labels *settings, GPtrArray *arguments);

struct Server {
    const JobNode *node;
    const Server *primary; /* of a standby */
    const char *label;     /* the node's name in results: "" if it is the only one */
    const char *conninfo;
    int port;
    const Workspace *workspace;
    const Installation *installation;
    Launcher launch;          /* or NULL */
    char *data, *log;         /* paths; NULL for one that is not ours */
    pid_t pid;                /* 0 when it is not running */
    gboolean has_crashed;     /* as far as a check has noticed */
    gint64 log_start;         /* the offset in the log of its latest start */
    double past_cpu_seconds;  /* used before its latest start */
    ServerFeatures *features; /* once it has answered */
    GHashTable *watchers;     /* see server_mark_watcher() */
};

/* Starts it from the main thread, whose death it must not outlive. It is not yet ready. */
gboolean server_start(Server *server, const Labels *settings, GError **error);
gboolean server_await(Server *server, const Deadline *deadline, GError **error);

/* Fails, with the reason from its log, if it has died. */
gboolean server_check_alive(Server *server, GError **error);

/* A clean stop, which leaves its files fit to be copied. */
gboolean server_stop(Server *server, const Deadline *deadline, GError **error);

/* An immediate stop, after which it must recover. Fails if it had crashed of itself. */
gboolean server_crash(Server *server, const Deadline *deadline, GError **error);

/*
 * An immediate stop of a server that is no longer needed. Call server_begin_abort() on several
 * first, to stop them together.
 */
void server_begin_abort(const Server *server);
void server_abort(Server *server);

/* The ids, as int, of the postmaster and its children. Empty unless it is ours and running. */
GArray *server_processes(const Server *server);
gboolean processes_include(const GArray *processes, int pid);

/* For any thread. A watcher is a backend through which pgverdict only looks at the server. */
void server_mark_watcher(const Server *server, int pid);
gboolean server_is_watcher(const Server *server, int pid);

/* The size of each one's log so far, as gint64. */
GArray *server_log_sizes(const GPtrArray *servers);

/* The last complaint since its start that matches PATTERN, with its details, or NULL. */
char *server_last_complaint(const Server *server, const char *pattern);

/* Adds that complaint, if there is one, to ERROR as its detail. Returns FALSE. */
gboolean server_add_complaint(const Server *server, const char *pattern, GError **error);

#define CRASH_COMPLAINT "PANIC:  |was terminated by|TRAP: "
#define ANY_COMPLAINT "(ERROR|FATAL|PANIC):  |was terminated by|out of .* slots"

/* In each data directory: the settings that the experiment asks for. */
#define SERVER_SETTINGS_FILE "pgverdict.conf"
