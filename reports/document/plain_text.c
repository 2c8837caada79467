#include "reports/document/plain_text.h"

#include "base/text.h"

#include <string.h>

/* Only where Markdown would see markup, so that the text still reads well unrendered. */
static gboolean needs_backslash(const char *start, const char *at)
{
    switch (*at) {
    case '\\':
        return !at[1] || g_ascii_ispunct(at[1]);
    case '`':
    case '|':
        return TRUE;
    case '*':
    case '~':
        return !(at > start && at[-1] == ' ' && at[1] == ' ');
    case '_':
        return !(at > start && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]));
    case '<':
        return g_ascii_isalpha(at[1]) || (at[1] && strchr("/!?", at[1]));
    case '&':
        return at[1] == '#' || (g_ascii_isalpha(at[1]) && strchr(at, ';'));
    case '[':
        return strstr(at, "](") || strstr(at, "][") || strstr(at, "]:");
    default:
        return FALSE;
    }
}

void plain_append_text(GString *out, const char *text, PlainStyle style)
{
    gsize start = out->len;
    text_append_printable(out, text);
    if (!style.markdown || !strpbrk(out->str + start, "\\`|*~_<&["))
        return;
    g_autofree char *printable = g_strdup(out->str + start);
    g_string_truncate(out, start);
    for (const char *at = printable; *at; at++) {
        if (needs_backslash(printable, at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}
