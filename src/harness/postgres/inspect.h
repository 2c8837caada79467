/* What is asked of the servers before a run. */
#pragma once

#include "harness/deployment.h"
#include "harness/run_folder.h"

/* Records each node's effective settings, apart from those that only say where it is. */
gboolean inspect_settings(const Deployment *deployment, RunFolderWriter *writer,
                          const Deadline *deadline, GError **error);

/* Installs pg_prewarm in every database, as the last of the set-up. */
gboolean inspect_install_prewarm(const Deployment *deployment, const Deadline *deadline,
                                 GError **error);

/* Reads every table and index into shared buffers. */
gboolean inspect_prewarm(const Deployment *deployment, const Deadline *deadline, GError **error);
