/*
 * Tablespaces lie outside a data directory, so a copy of that would share them. They are kept with
 * the set-up, put back in their place for each run, and taken away after it.
 */
#pragma once

#include "harness/deployment.h"

/* Fails if two nodes have one location, as a standby on its primary's machine does. */
gboolean tablespaces_check(const Deployment *deployment, GError **error);

/* Copies those of a stopped DEPLOYMENT into its folder. */
gboolean tablespaces_save(const Deployment *deployment, const Deadline *deadline, GError **error);

/* Puts back those that were saved in the folder FROM, once the data directories are copied. */
gboolean tablespaces_restore(const Deployment *deployment, const char *from,
                             const Deadline *deadline, GError **error);

/* Removes a stopped SERVER's own folder from each location, and nothing else that is there. */
void tablespaces_remove(const Server *server);
