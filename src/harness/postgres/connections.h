/* One thread's connections to the servers, each opened when first needed. */
#pragma once

#include "harness/postgres/server.h"

#include <libpq-fe.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

typedef struct Session Session;

Session *session_new(void);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* A database on a server; NULL stands for the one in its connection string. */
typedef struct {
    const Server *server;
    const char *database;
} Target;

PGconn *session_connect(Session *session, Target target, const Patience *patience, GError **error);

/*
 * Runs SQL, which may be several statements, with the PARAMETERS, which may be NULL. Returns the
 * last result that has rows, or else the last.
 */
PGresult *session_query(Session *session, Target target, const char *sql,
                        const char *const *parameters, const Patience *patience, GError **error);

/* The first value that SQL returns, interned; "" if it is null or there is none. */
const char *session_scalar(Session *session, Target target, const char *sql,
                           const Patience *patience, GError **error);

/*
 * The server's WARNINGs since the last call, or NULL. Those that name one of the settings in
 * EXCEPT are left out.
 */
char *session_take_warnings(Session *session, const Labels *except);

/*
 * Notes what has been SET on each connection, so that session_fork() can hand it on. CUSTOM is an
 * SQL array of the names with a dot in them to look for, since no view lists those.
 */
gboolean session_save_settings(Session *session, const char *custom, const Patience *patience,
                               GError **error);

/* A session for another thread, whose connections start with the settings that PARENT saved. */
Session *session_fork(const Session *parent);

/* The connection string for TARGET. */
const char *target_conninfo(Target target);
