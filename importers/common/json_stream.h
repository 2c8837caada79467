/* Steps through a JSON document that may be too large to hold, and parses one value at a time. */
#pragma once

#include "base/reader.h"
#include "importers/common/sink.h"

typedef struct {
    Reader *reader;
    const Sink *sink;
    GError *error; /* once it is set, nothing more is read */
} JsonStream;

/* Steps over MARK, such as '[', if that comes next. */
gboolean json_stream_take(JsonStream *stream, char mark);

/* Fails, saying that EXPECTED should have come next. */
void json_stream_expected(JsonStream *stream, const char *expected);

/* Inside an array, after INDEX values have been read: whether another follows. */
gboolean json_stream_has_item(JsonStream *stream, guint index);

/* Inside an object: the next key, interned, after INDEX members. NULL at its end. */
const char *json_stream_key(JsonStream *stream, guint index);

/* The whole of the next value, or NULL. */
json_t *json_stream_value(JsonStream *stream);

/* Checks that nothing follows, and hands over any error. */
gboolean json_stream_finish(JsonStream *stream, GError **error);
