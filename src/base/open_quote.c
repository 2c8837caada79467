#include "base/open_quote.h"

#include "base/text.h"

#include <string.h>

/* Marks the closer of a here-document, which must be a line by itself. */
#define WHOLE_LINE "\n"

/*
 * Finds where a string or a here-document opens. The alternatives without a group step over quotes
 * that open nothing: in a comment, after a backslash, or as an apostrophe.
 */
#define OPENER                                                                                     \
    "(?-i)(?<!\\S)(?:--|#)\\s.*|\\\\.|[a-z]'[st]\\b|"                                              \
    "<<-? ?['\"]?([A-Z]\\w*)['\"]?|(\\b[Ee]'|['\"]|\\$\\w*\\$)"

/* The text after the end of the string that AT is in, or NULL if it does not end there. */
static const char *skip_string(const char *at, const char *closer)
{
    const char *quote = text_equal(closer, "E'") ? "'" : closer;
    gboolean has_escapes = quote != closer || *quote == '"';
    for (; *at; at += has_escapes && at[0] == '\\' && at[1] ? 2 : 1)
        if (text_after(at, quote))
            return text_after(at, quote);
    return NULL;
}

const char *open_quote_after(const char *closer, const char *line)
{
    const char *last_line = closer ? text_after(closer, WHOLE_LINE) : NULL;
    if (last_line)
        return text_equal(text_skip_spaces(line), last_line) ? NULL : closer;
    const char *document = NULL;
    gssize length = (gssize)strlen(line);
    for (const char *at = line;;) {
        if (closer && !(at = skip_string(at, closer)))
            return closer;
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(text_caseless_regex(OPENER), line, length, (int)(at - line), 0,
                                &match, NULL))
            return document;
        g_autofree char *tag = g_match_info_fetch(match, 1), *quote = g_match_info_fetch(match, 2);
        if (!text_is_empty(tag))
            document = text_intern(WHOLE_LINE "%s", tag);
        closer = text_is_empty(quote) ? NULL
                                      : text_intern_string(text_equal(quote, "e'") ? "E'" : quote);
        int end = 0;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        at = line + end;
    }
}
