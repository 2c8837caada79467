#include "base/error.h"

#include "base/text.h"

#include <errno.h>

gboolean error_set(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PGVERDICT_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean error_at(GError **error, const char *file, int line, const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    if (line > 0)
        return error_input(error, "%s:%d: %s", file, line, message);
    return error_input(error, "%s: %s", file, message);
}

gboolean error_errno(GError **error, ErrorCode code, const char *verb, const char *path)
{
    return error_set(error, code, "could not %s \"%s\": %s", verb, path, g_strerror(errno));
}

static gboolean append_line(GError **error, const char *kind, const char *text)
{
    if (error && *error) {
        g_autofree char *before = (*error)->message;
        (*error)->message = g_strconcat(before, "\n", kind, ": ", text, NULL);
    }
    return FALSE;
}

gboolean error_detail(GError **error, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    return append_line(error, "detail", text);
}

gboolean error_hint(GError **error, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    return append_line(error, "hint", text);
}

gboolean error_suggest(GError **error, const char *word, const GPtrArray *choices)
{
    const char *closest = text_closest(word, choices);
    if (closest)
        return error_hint(error, "Did you mean \"%s\"?", closest);
    if (choices->len == 0)
        return FALSE;
    g_autofree char *list = text_list(choices, "or", 32);
    return error_hint(error, "Choose from %s.", list);
}
