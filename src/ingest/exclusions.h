/* Keeps exclusions in the run folders too, so that a database rebuilt from those has them. */
#pragma once

#include "model/results.h"

/* Gives the manifest of each of RUNS that is under FOLDER that run's exclusion, or none. */
gboolean exclusions_write(const char *folder, const GPtrArray *runs, GError **error);
