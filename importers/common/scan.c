#include "importers/common/scan.h"

#include "base/error.h"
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

const char *scan_label(const char *text)
{
    enum { LONGEST_LABEL = 200 };
    if (g_utf8_strlen(text, -1) <= LONGEST_LABEL)
        return text_intern_string(text);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *start = g_utf8_substring(text, 0, LONGEST_LABEL);
    return text_intern("%s... %.8s", start, digest);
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
    return text[length] ? text_intern_span(text, length) : text_intern_string(text);
}

GRegex *scan_user_regex(const char *option, const char *pattern, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_DUPNAMES, 0, &failure);
    if (!regex) {
        error_set(error, ERROR_INPUT, "%s is not a valid regular expression", option);
        error_detail(error, "%s.", failure->message);
        return NULL;
    }
    g_autoptr(GPtrArray) names = scan_group_names(regex);
    if (names->len)
        return g_steal_pointer(&regex);
    error_set(error, ERROR_INPUT, "%s has no named group", option);
    error_hint(error, "Name a group like this: (?<name>\\S+).");
    return NULL;
}

/* GLib cannot list the names, but it can confirm those that the pattern seems to have. */
GPtrArray *scan_group_names(const GRegex *regex)
{
    GPtrArray *names = g_ptr_array_new();
    for (const char *at = g_regex_get_pattern(regex); (at = text_after_first(at, "(?"));) {
        at += strspn(at, "P") > 0;
        if (*at != '<' && *at != '\'')
            continue;
        const char *name = text_intern_span(at + 1, strcspn(at + 1, ">'"));
        if (*name && g_regex_get_string_number(regex, name) > 0 &&
            !g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names;
}
