/* The folder that the harness leaves for a run. Its logs go through the ordinary importers. */
#pragma once

#include "importers/common/sink.h"

/* Reads the run whose manifest is in FOLDER. A log that cannot be read makes it a failed run. */
gboolean run_folder_read(Sink *sink, const char *folder, gsize most_kept, GError **error);
