/* Helpers for the formats that are one JSON document. */
#pragma once

#include "base/reader.h"
#include "importers/common/sink.h"

/* Whether text that begins with START is a JSON object in which KEY occurs. */
gboolean json_input_has_key(const char *start, const char *key);

/*
 * The end of the JSON value that TEXT starts with, or NULL. Callers find values with this because
 * Jansson does not report their lines.
 */
const char *json_input_value_end(const char *text);

/* Parses TEXT, which starts on LINE, with Jansson's FLAGS. NaN and the infinities become null. */
json_t *json_input_parse(const char *text, gsize length, size_t flags, int line, const Sink *sink,
                         GError **error);

/* Parses all the text of READER. Fails with the line of a syntax error. */
json_t *json_input_read(Reader *reader, const Sink *sink, GError **error);
