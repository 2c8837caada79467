#include "importers/common/json_input.h"

#include "base/text.h"

#include <string.h>

gboolean json_input_has_key(const char *start, const char *key)
{
    return start[strspn(start, " \t\n")] == '{' && strstr(start, text_intern("\"%s\"", key));
}

json_t *json_input_read(Reader *reader, const Sink *sink, GError **error)
{
    gsize length;
    const char *text = reader_rest(reader, &length);
    json_error_t failure;
    json_t *document = json_parse(text, length, JSON_DECODE_INT_AS_REAL, &failure);
    if (!document)
        sink_error(sink, error, failure.line, "%s: %s",
                   failure.line ? "this is not valid JSON" : "the file is too large", failure.text);
    return document;
}
