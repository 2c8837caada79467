#include "importers/common/json_stream.h"

#include "base/limits.h"
#include "importers/common/json_input.h"

#include <string.h>

static int current_line(const JsonStream *stream)
{
    return reader_line_number(stream->reader) + 1;
}

static char next_mark(const JsonStream *stream)
{
    for (;;) {
        const char *text = reader_peek(stream->reader, 1);
        size_t spaces = strspn(text, " \t\n");
        if (spaces == 0)
            return *text;
        reader_skip(stream->reader, spaces);
    }
}

gboolean json_stream_take(JsonStream *stream, char mark)
{
    if (stream->error || next_mark(stream) != mark)
        return FALSE;
    reader_skip(stream->reader, 1);
    return TRUE;
}

void json_stream_expected(JsonStream *stream, const char *expected)
{
    if (stream->error)
        return;
    gboolean has_ended = !next_mark(stream);
    sink_error(stream->sink, &stream->error, current_line(stream) - has_ended,
               "this is not valid JSON: %s expected%s", expected,
               has_ended ? " near end of file" : "");
}

static gboolean goes_on(JsonStream *stream, guint index, char closer)
{
    if (json_stream_take(stream, closer))
        return FALSE;
    if (index > 0 && !json_stream_take(stream, ','))
        json_stream_expected(stream, closer == ']' ? "']'" : "'}'");
    return !stream->error;
}

gboolean json_stream_has_item(JsonStream *stream, guint index)
{
    return goes_on(stream, index, ']');
}

const char *json_stream_key(JsonStream *stream, guint index)
{
    if (!goes_on(stream, index, '}'))
        return NULL;
    if (next_mark(stream) != '"')
        json_stream_expected(stream, "a string");
    g_autoptr(json_t) key = json_stream_value(stream);
    if (!json_stream_take(stream, ':'))
        json_stream_expected(stream, "':'");
    return stream->error ? NULL : text_intern_string(json_string_value(key));
}

/*
 * Reads ahead until the value is whole. If it never is, returns the rest, so that Jansson reports
 * the error.
 */
static const char *peek_value(JsonStream *stream, gsize *length)
{
    for (gsize wanted = 1;; wanted = MIN(2 * *length + 1, LIMIT_DOCUMENT_BYTES)) {
        const char *text = reader_peek(stream->reader, wanted), *end = json_input_value_end(text);
        *length = end ? (gsize)(end - text) : strlen(text);
        if (end || *length < wanted)
            return text;
        if (*length >= LIMIT_DOCUMENT_BYTES) {
            sink_error(stream->sink, &stream->error, current_line(stream),
                       "one JSON value may have at most %d MiB", LIMIT_DOCUMENT_BYTES / MEBIBYTE);
            return NULL;
        }
    }
}

json_t *json_stream_value(JsonStream *stream)
{
    if (!next_mark(stream))
        json_stream_expected(stream, "a value");
    gsize length;
    const char *text = stream->error ? NULL : peek_value(stream, &length);
    if (!text)
        return NULL;
    json_t *value = json_input_parse(text, length, JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY,
                                     current_line(stream), stream->sink, &stream->error);
    reader_skip(stream->reader, length);
    return value;
}

gboolean json_stream_finish(JsonStream *stream, GError **error)
{
    if (!stream->error && next_mark(stream))
        json_stream_expected(stream, "end of file");
    if (!stream->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&stream->error));
    return FALSE;
}
