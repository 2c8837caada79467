/* The folder that the harness leaves for a run. Its logs go through the ordinary importers. */
#pragma once

#include "importers/common/sink.h"

#define RUN_FOLDER_NO_FIGURE "it gave no figure to compare"

/*
 * Reads the run whose manifest is in FOLDER. A log that cannot be read makes it a failed run, and
 * so does having no primary figure where the manifest asks for one. MEMBERS is as for
 * manifest_load().
 */
gboolean run_folder_read(Sink *sink, const char *folder, GHashTable *members, gsize most_kept,
                         GError **error);
