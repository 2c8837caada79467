#include "importers/common/scan.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"

#include <string.h>

const char *scan_printed_number(const char *text, double *value)
{
    if (!text)
        return NULL;
    text = text_skip_spaces(text);
    const char *end = number_scan(text, value);
    if (!end || (*end != ',' && *end != '.') || !g_ascii_isdigit(end[1]))
        return end;

    end += strspn(end, "0123456789.,");
    while (!g_ascii_isdigit(end[-1]))
        end--;
    g_autofree char *typed = g_strndup(text, end - text);
    gboolean comma = quantity_mark_evidence(typed) & (MARK_COMMA | MARK_MAYBE_COMMA);
    Quantity quantity = quantity_parse(typed, comma ? ',' : '.');
    *value = quantity.value;
    return quantity.problem ? NULL : end;
}

const char *scan_past_quoting(const char *line)
{
    return line + strspn(line, " \t>|*`\"");
}

char *scan_next_line(const char **text)
{
    if (!**text)
        return NULL;
    size_t length = strcspn(*text, "\n");
    char *line = g_strndup(*text, length);
    *text += length + ((*text)[length] == '\n');
    return line;
}

const char *scan_trimmed(const char *text)
{
    text = text_skip_spaces(text);
    size_t length = strlen(text);
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    return text[length] ? text_intern_span(text, length) : g_intern_string(text);
}
