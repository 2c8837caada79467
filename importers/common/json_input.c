#include "importers/common/json_input.h"

#include "base/text.h"

#include <string.h>

gboolean json_input_has_key(const char *start, const char *key)
{
    return start[strspn(start, " \t\n")] == '{' && strstr(start, text_intern("\"%s\"", key));
}

const char *json_input_value_end(const char *text)
{
    if (!strchr("{[\"", *text))
        return text + strcspn(text, ",]} \t\n");
    gboolean in_string = FALSE;
    for (int depth = 0; *text; text++) {
        if (in_string && *text == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        if (!in_string && depth == 0)
            return text + 1;
    }
    return NULL;
}

/* JSON has no NaN or infinity, but C++ and Python write them all the same. */
static GString *with_nulls(const char *text, gsize length)
{
    GString *out = g_string_sized_new(length);
    gboolean in_string = FALSE;
    for (const char *end = text + length; text < end;) {
        const char *word = text + (*text == '-');
        gsize letters = in_string ? 0 : strspn(word, G_CSET_a_2_z G_CSET_A_2_Z);
        if ((letters == 3 || letters == 8) &&
            (g_ascii_strncasecmp(word, "nan", letters) == 0 ||
             g_ascii_strncasecmp(word, "infinity", letters) == 0)) {
            g_string_append(out, "null");
            text = word + letters;
            continue;
        }
        in_string ^= *text == '"';
        gsize step = MIN(*text == '\\' ? 2 : MAX(letters, 1), (gsize)(end - text));
        g_string_append_len(out, text, (gssize)step);
        text += step;
    }
    return out;
}

json_t *json_input_parse(const char *text, gsize length, size_t flags, int line, const Sink *sink,
                         GError **error)
{
    json_error_t failure;
    json_t *document = json_parse(text, length, flags, &failure);
    if (!document && failure.line) {
        g_autoptr(GString) mended = with_nulls(text, length);
        document = json_parse(mended->str, mended->len, flags, &failure);
    }
    if (document)
        return document;
    if (!failure.line)
        sink_error(sink, error, 0, "the file is too large: %s", failure.text);
    else if (json_error_code(&failure) == json_error_stack_overflow)
        sink_error(sink, error, line + failure.line - 1, "values are nested more than %d deep",
                   JSON_PARSER_MAX_DEPTH);
    else
        sink_error(sink, error, line + failure.line - 1, "this is not valid JSON: %s",
                   failure.text);
    return NULL;
}

json_t *json_input_read(Reader *reader, const Sink *sink, GError **error)
{
    gsize length;
    const char *text = reader_rest(reader, &length);
    return json_input_parse(text, length, JSON_DECODE_INT_AS_REAL, 1, sink, error);
}
