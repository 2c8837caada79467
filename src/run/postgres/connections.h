/* One thread's connections to the servers, each opened when first needed. */
#pragma once

#include "run/postgres/rows.h"
#include "run/postgres/server.h"

typedef struct Connections Connections;

Connections *connections_new(void);
void connections_free(Connections *connections);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Connections, connections_free)

/*
 * From now on each session starts with setseed(). Its seed follows from SEED and from how the
 * session came about, so that two sides get the same ones and no two sessions of a side do.
 */
void connections_seed(Connections *connections, const char *seed);

/* A database on a server; NULL stands for the one in its connection string. */
typedef struct {
    const Server *server;
    const char *database;
} Target;

PGconn *connections_open(Connections *connections, Target target, const Deadline *deadline,
                         GError **error);

/*
 * Runs SQL, which may be several statements, with the PARAMETERS, which may be NULL. Returns the
 * last result that has rows, or else the last.
 */
PGresult *connections_query(Connections *connections, Target target, const char *sql,
                            const char *const *parameters, const Deadline *deadline,
                            GError **error);

typedef struct {
    const char *sql;
    const char *const *parameters; /* these may all be NULL */
    const char *input;             /* for COPY FROM STDIN */
    /* Gets the rows as they arrive, which are then in no result. */
    RowTaker take_row;
    /* The same for a COPY TO STDOUT that is not binary. May be NULL. */
    void (*take_line)(const char *line, size_t length, gpointer data);
    gpointer data;
    gboolean may_be_several; /* `sql` may hold several statements, as one transaction */
    gboolean may_fail;       /* an error of the server's then leaves the connection open */
} Request;

/*
 * As connections_query(), with all the options of a Request. After a failure the connection is
 * closed.
 */
PGresult *connections_send(Connections *connections, Target target, const Request *request,
                           const Deadline *deadline, GError **error);

/* Of two results, LATER unless only EARLIER has rows. Frees the other. EARLIER may be NULL. */
PGresult *result_keep_better(PGresult *earlier, PGresult *later);

/* As connections_query(), for its effect alone. */
gboolean connections_execute(Connections *connections, Target target, const char *sql,
                             const Deadline *deadline, GError **error);

/*
 * The server's WARNINGs since the last call, or NULL. Those that name one of the settings in
 * EXCEPT are left out.
 */
char *connections_take_warnings(Connections *connections, const Labels *except);

/*
 * Notes what has been SET on each connection, so that connections_fork() can hand it on. CUSTOM is
 * an SQL array of the names with a dot in them to look for, since no view lists those.
 */
gboolean connections_save_settings(Connections *connections, const char *custom,
                                   const Deadline *deadline, GError **error);

/* New sessions, also for another thread, which start with the settings that PARENT saved. */
Connections *connections_fork(Connections *parent, const char *purpose);

/* Whether the session on TARGET is in a transaction block; for a NULL server, whether any is. */
gboolean connections_in_transaction(const Connections *connections, Target target);

/* The Target of each that is open to SERVER. */
GArray *connections_list(const Connections *connections, const Server *server);

/* How many this whole program has open to SERVER. */
int connections_count_all(const Server *server);

/* Calls server_mark_watcher() for each that is open. */
void connections_mark_as_watchers(const Connections *connections);

/* Closes those to SERVER, and returns the Target of each. Their saved settings stay. */
GArray *connections_close(Connections *connections, const Server *server);

/* The connection string for TARGET. */
char *target_format_conninfo(Target target);

/* Sets in ENVIRONMENT, which it takes over, the PG* variables that lead to TARGET. */
char **target_export(Target target, char **environment);
