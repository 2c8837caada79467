#include "importers/common/echoes.h"

#include "base/array.h"
#include "base/text.h"
#include "importers/common/scan.h"

static gboolean read_echo(Echo *echo, const GRegex *regex, const char *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, line, 0, &match))
        return FALSE;
    g_autoptr(GPtrArray) names = scan_group_names(regex);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *value = g_match_info_fetch_named(match, name);
        if (!value || !*g_strstrip(value))
            continue;
        if (text_equal(name, "variant"))
            echo->variant = text_intern_string(value);
        else if (text_equal(name, "node"))
            echo->node = text_intern_string(value);
        else
            echo->labels = labels_with(echo->labels, name, value);
    }
    return TRUE;
}

gboolean echoes_find(GArray *echoes, const char *text, const GPtrArray *patterns, GError **error)
{
    g_autoptr(GPtrArray) regexes = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    ARRAY_FOREACH(const char, pattern, patterns) {
        GRegex *regex = scan_user_regex("--label-regex", pattern, error);
        if (!regex)
            return FALSE;
        g_ptr_array_add(regexes, regex);
    }
    Echo echo = {0};
    for (char *line; (line = scan_next_line(&text)); g_free(line)) {
        echo.line++;
        ARRAY_FOREACH(const GRegex, regex, regexes)
            if (read_echo(&echo, regex, line))
                g_array_append_val(echoes, echo);
    }
    return TRUE;
}

const Echo *echoes_last_before(const GArray *echoes, int line)
{
    guint low = 0, high = echoes->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(echoes, Echo, middle).line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &g_array_index(echoes, Echo, low - 1) : NULL;
}
