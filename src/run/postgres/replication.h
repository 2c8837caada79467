/* Waiting for replication, in ways that a broken subscription cannot satisfy. */
#pragma once

#include "run/postgres/links.h"

typedef struct {
    Connections *connections;
    const GPtrArray *servers;
    const GArray *expected; /* the links as they were when the steps began, or NULL */
    const Deadline *deadline;
    /* Errors do not count yet, since a subscriber may have started before its publisher. */
    gboolean is_starting;
} Replication;

/* Fails, with the server's reason, if one of the expected links is gone or any has a new error. */
gboolean replication_check(const GArray *expected, const GArray *links, GError **error);

/* Waits until every enabled link has copied its tables and is streaming. */
gboolean replication_await_ready(const Replication *replication, GError **error);

/*
 * Call this after SERVER has restarted. It waits until the links that the restart broke are
 * connected again, though not caught up, and updates them in EXPECTED. BEFORE has the links as they
 * were before the restart.
 */
gboolean replication_rejoin(const Replication *replication, const Server *server,
                            const GArray *before, GArray *expected, GError **error);

/* SERVER has crashed, so its subscriptions count their errors from zero. */
void replication_forget_errors(GArray *expected, const Server *server);

/* A position in SERVER's WAL that is after every commit so far. NaN on error. */
double replication_place_barrier(const Replication *replication, const Server *server,
                                 GError **error);

/*
 * Waits until all that is committed now has been applied everywhere. If STRICT, a disabled link is
 * an error.
 */
gboolean replication_await_caught_up(const Replication *replication, gboolean strict,
                                     GError **error);

/*
 * Fails if a subscription's publication is missing or empty, since it would replicate nothing and
 * always seem caught up.
 */
gboolean replication_check_publications(const GPtrArray *servers, const Deadline *deadline,
                                        GError **error);
