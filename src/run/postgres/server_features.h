/*
 * What a running server has, as it says itself. Its version number cannot tell: a development
 * version keeps one number while columns come, go and change their names.
 */
#pragma once

#include "run/postgres/connections.h"

struct ServerFeatures {
    GHashTable *names;
    char *version;
    char *started;           /* when its postmaster started, which tells one server from another */
    char *checkpointer;      /* its process id, which a crash changes; "" if hidden from us */
    char *tablespace_folder; /* its own folder within a tablespace's location */
    gint lost_error_counts;  /* set by any thread that fails to read the subscriptions' */
};

ServerFeatures *server_features_read(const Server *server, const Deadline *deadline,
                                     GError **error);
void server_features_free(ServerFeatures *features);

/* NAME is a system "view", a "view.column", or a "function(N)" of N arguments. */
gboolean server_has(const Server *server, const char *name);

/* Fails if SERVER has crashed since its catalog was read, even if it is up again. */
gboolean server_check_no_crash(Server *server, const Deadline *deadline, GError **error);

/*
 * Call this after a restart that was asked for, so that the new processes are not taken for a
 * crash.
 */
gboolean server_note_restart(const Server *server, const Deadline *deadline, GError **error);
