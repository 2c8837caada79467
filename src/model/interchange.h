/* Results as JSON, with nothing lost: the format of exports, bundles and run manifests. */
#pragma once

#include "model/results.h"

/* The key that marks the format, and holds its version. */
#define INTERCHANGE_KEY "pgverdict_format"

/*
 * A document of the second version is a manifest, with the name of its rest; see manifest.h. One of
 * the third has figures with labels of their own, which a reader of the first would drop.
 */
enum { INTERCHANGE_VERSION = 1, INTERCHANGE_PARTIAL_VERSION = 2, INTERCHANGE_LABELLED_VERSION = 3 };
#define INTERCHANGE_REST_KEY "execution_file"

json_t *interchange_write(const Results *results);

/* Adds what DOCUMENT holds to RESULTS, as coming from SOURCE. */
gboolean interchange_read(Results *results, const json_t *document, const Source *source,
                          GError **error);
