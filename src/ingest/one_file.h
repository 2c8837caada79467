/* Hands one file to the importer that knows it. */
#pragma once

#include "importers/importer.h"

/* Everything the user said that makes a file's runs other runs than they would be without it. */
const char *ingest_context(const Placement *place, const ImportOptions *options);

/*
 * Reads one STREAM into SINK at PLACE, and returns its source. Fails with ERROR_UNRECOGNISED if it
 * holds no results.
 */
const Source *ingest_stream(Sink *sink, Stream *stream, const Placement *place, gsize most_kept,
                            GError **error);

/* The sentence that ends up in the error for a long file in which nothing was recognised. */
const char *ingest_search_limits(void);
