/* The subscriptions and standbys among a set of servers, as they are at one moment. */
#pragma once

#include "run/postgres/connections.h"

typedef struct {
    Target from; /* its server is NULL if it is none of ours */
    Target to;
    const char *name; /* of the subscription; NULL for a physical standby */
    const char *slot, *publications;
    gboolean is_enabled;
    gboolean may_go; /* among the expected links: a step made it, and so may drop it */
    int worker;      /* the process that applies or receives; 0 if there is none */
    double errors;   /* so far; 0 where the server does not count them */
    double received; /* WAL positions, as numbers: what is being applied, */
    double reported; /* and up to where all has been */
} Link;

#define LINK_AT(links, index) (&g_array_index(links, Link, index))

/* Links that have just been read, and the means to ask more about them. */
typedef struct {
    const GArray *links;
    Connections *connections;
    const Deadline *deadline;
} Look;

/* An array of Link. SERVERS is an array of Server. */
GArray *links_read(Connections *connections, const GPtrArray *servers, const Deadline *deadline,
                   GError **error);

/* The link in LINKS that is the same one as LINK, or NULL. LINKS may be NULL. */
const Link *links_find(const GArray *links, const Link *link);

/* 'subscription "s1" on node "sub"' */
char *link_title(const Link *link);

/* Fails with LINK's title and then PREDICATE, as in "is missing". */
gboolean link_error(const Link *link, const char *predicate, GError **error);

/* The name of the slot that keeps WAL for the standby called NODE. */
const char *link_standby_slot(const char *node);

/* Runs SQL, which must give a WAL position as a number, as by subtracting '0/0'. NaN on error. */
double links_position(Connections *connections, Target target, const char *sql,
                      const Deadline *deadline, GError **error);

#define CURRENT_POSITION_SQL                                                                       \
    "SELECT CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn() "                          \
    "ELSE pg_current_wal_lsn() END - '0/0'"
