/* Results as JSON, with nothing lost: the format of exports, bundles and run manifests. */
#pragma once

#include "model/results.h"

/* The key that marks the format, and holds its version. */
#define INTERCHANGE_KEY "pgverdict_format"

json_t *interchange_write(const Results *results);

/* Adds what DOCUMENT holds to RESULTS, as coming from SOURCE. */
gboolean interchange_read(Results *results, const json_t *document, const Source *source,
                          GError **error);
