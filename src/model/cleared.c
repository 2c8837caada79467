#include "model/cleared.h"

#include "base/secret_name.h"
#include "base/text.h"

/* A stand-in may end in a number or in part of a run's id, which tells it from others. */
static char **split_at_stand_ins(const char *text)
{
    static GRegex *regex;
    return g_regex_split(
        text_regex(&regex, "(?:" SECRET_STAND_IN "|\\bhost\\b|\\buser\\b|~)(?:-[0-9a-f]+\\b)?"),
        text, 0);
}

gboolean cleared_is_copy_of(const char *text, const char *other)
{
    if (!text || !other || text_equal(text, other) || !g_utf8_validate(text, -1, NULL) ||
        !g_utf8_validate(other, -1, NULL))
        return FALSE;
    g_auto(GStrv) kept = split_at_stand_ins(text), others = split_at_stand_ins(other);
    g_autofree char *pattern = g_strjoinv("*", kept);
    return g_strv_length(kept) > MAX(1, g_strv_length(others)) &&
           g_pattern_match_simple(pattern, other);
}

const Labels *cleared_restore_facts(const Labels *facts, const Labels *others)
{
    const Labels *restored = facts;
    LABELS_FOREACH(other, facts != others ? others : NULL)
        if (cleared_is_copy_of(labels_get(facts, other.key), other.value))
            restored = labels_with(restored, other.key, other.value);
    return restored;
}

void cleared_restore_json(json_t *object, const json_t *other)
{
    const char *key;
    json_t *theirs;
    json_object_foreach((json_t *)other, key, theirs) {
        json_t *own = json_object_get(object, key);
        if (json_is_object(own))
            cleared_restore_json(own, theirs);
        else if (own != theirs &&
                 cleared_is_copy_of(json_string_value(own), json_string_value(theirs)))
            json_object_set(object, key, theirs);
        for (size_t i = 0; i < json_array_size(own); i++)
            if (cleared_is_copy_of(json_string_value(json_array_get(own, i)),
                                   json_string_value(json_array_get(theirs, i))))
                json_array_set(own, i, json_array_get(theirs, i));
    }
}
