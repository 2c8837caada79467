/* One thread's connections to the servers, each opened when first needed. */
#pragma once

#include "harness/server.h"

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

/* The server's WARNINGs since the last call, interned, or NULL. */
const char *session_take_warnings(Session *session);

/* The value of KEYWORD in a connection string, interned, or NULL. */
const char *conninfo_value(const char *conninfo, const char *keyword);

/* The connection string for TARGET, for a program. */
const char *conninfo_of(Target target);

/* Adds to ENVIRONMENT the PG* variables that lead to TARGET. */
char **conninfo_export(Target target, char **environment);
