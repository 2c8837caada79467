#include "ingest/pattern.h"

#include "base/date.h"
#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct Pattern {
    const char *text;
    GPtrArray *fields;
    /* A path that these two split differently can be read in two ways. */
    GRegex *greedy, *lazy;
};

static char *field_expression(const char *name, const char *choices)
{
    if (choices) {
        g_autofree char *escaped = g_regex_escape_string(choices, -1);
        g_auto(GStrv) words = g_strsplit(escaped, "\\|", -1);
        g_autofree char *alternatives = g_strjoinv("|", words);
        return g_strdup_printf("(%s)", alternatives);
    }
    if (text_equal(name, "run") || text_equal(name, "round"))
        return g_strdup("(?:run|round|r)?[-_]?(?<!\\d)(\\d{1,9})(?!\\d)");
    if (text_equal(name, "date"))
        return g_strdup("(\\d{4}-?\\d\\d-?\\d\\d(?:T[\\d:]++Z?+)?+)");
    return g_strdup("([^/]+)");
}

Pattern *pattern_new(const char *text, GError **error)
{
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    g_autoptr(GString) expression = g_string_new("(?:^|/)");
    for (const char *next = text_after(text, "./") ? text + 2 : text; *next;) {
        size_t literal = strcspn(next, "{}*"), length = strcspn(next + 1, "{}");
        if (literal > 0) {
            g_autofree char *escaped = g_regex_escape_string(next, (int)literal);
            g_string_append(expression, escaped);
            next += literal;
        } else if (*next == '*') {
            g_string_append(expression, "[^/]*");
            next++;
        } else if (*next == '{' && length > 0 && next[1 + length] == '}') {
            g_autofree char *field = g_strndup(next + 1, length);
            g_auto(GStrv) parts = g_strsplit(field, ":", 2);
            g_ptr_array_add(fields, (gpointer)text_intern_string(parts[0]));
            g_autofree char *group = field_expression(parts[0], parts[1]);
            g_string_append(expression, group);
            next += length + 2;
        } else {
            error_input(error, "pattern \"%s\" has an unmatched or empty brace", text);
            return NULL;
        }
    }
    g_string_append(expression, "(?:\\.(?:gz|zst|xz|bz2))??$");
    GRegex *greedy = g_regex_new(expression->str, G_REGEX_RAW, 0, NULL);
    if (!greedy || fields->len == 0) {
        g_clear_pointer(&greedy, g_regex_unref);
        error_input(error, "pattern \"%s\" takes nothing from a path", text);
        error_hint(error, "Write it as in '{clients}/{variant}_{run}.log'.");
        return NULL;
    }
    Pattern *pattern = g_new(Pattern, 1);
    *pattern =
        (Pattern){.text = text,
                  .fields = g_steal_pointer(&fields),
                  .greedy = greedy,
                  .lazy = g_regex_new(expression->str, G_REGEX_RAW | G_REGEX_UNGREEDY, 0, NULL)};
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    g_ptr_array_unref(pattern->fields);
    g_regex_unref(pattern->greedy);
    g_regex_unref(pattern->lazy);
    g_free(pattern);
}

static gboolean set_field(Placement *place, const char *name, const char *value, const char *folder)
{
    const char **texts[] = {&place->variant, &place->node, &place->revision, &place->commit,
                            &place->machine};
    int index = text_find_word(name, WORDS("variant", "node", "revision", "commit", "machine"));
    if (index >= 0) {
        *texts[index] = text_intern_string(value);
    } else if (text_equal(name, "date")) {
        place->date = date_parse(value);
        return place->date != NULL;
    } else if (text_equal(name, "run") || text_equal(name, "round")) {
        int *number = text_equal(name, "run") ? &place->number : &place->round;
        *number = (int)strtol(value, NULL, 10);
        place->session = text_intern(PATTERN_SESSION "%s", folder);
        place->join_key = text_intern("%s %d %d", place->session, place->number, place->round);
        place->case_is_declared = TRUE;
        return text_equal(name, "run") || place->round > 0;
    } else {
        place->labels = labels_with(place->labels, name, value);
    }
    return TRUE;
}

gboolean pattern_apply(const Pattern *pattern, const char *path, Placement *place, GError **error)
{
    g_autoptr(GMatchInfo) greedy = NULL;
    g_autoptr(GMatchInfo) lazy = NULL;
    if (!g_regex_match(pattern->greedy, path, 0, &greedy) ||
        !g_regex_match(pattern->lazy, path, 0, &lazy))
        return error_set(error, ERROR_UNRECOGNISED, "%s: the path does not match \"%s\"", path,
                         pattern->text);
    int start;
    g_match_info_fetch_pos(greedy, 0, &start, NULL);
    g_autofree char *folder = g_strndup(path, start);

    ARRAY_FOREACH(const char, name, pattern->fields) {
        g_autofree char *longest = g_match_info_fetch(greedy, (int)name_index + 1);
        g_autofree char *shortest = g_match_info_fetch(lazy, (int)name_index + 1);
        if (!text_equal(longest, shortest) && g_regex_get_capture_count(pattern->lazy) > 1) {
            error_at(error, path, 0, "{%s} could be \"%s\" or \"%s\"", name, shortest, longest);
            return error_hint(error, "List a field's values in --pattern, as in {%s:%s|other}.",
                              name, longest);
        }
        if (!set_field(place, name, longest, folder))
            return error_at(error, path, 0, "\"%s\" is not a valid %s", longest, name);
    }
    return TRUE;
}
