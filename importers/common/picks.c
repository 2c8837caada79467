#include "importers/common/picks.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

const char *title_without_role(const char *title)
{
    for (const char *const *role = WORDS("label:", "variant:", "metric:"); *role; role++)
        if (text_after(title, *role))
            return text_after(title, *role);
    return title;
}

/* What ITEM calls the column with this TITLE, or NULL if it is about another. */
static const char *new_title(const char *item, const char *title)
{
    const char *own = title_without_role(title), *wanted = title_without_role(item);
    size_t length = strlen(own);
    if (length == 0 || g_ascii_strncasecmp(wanted, own, length) != 0)
        return NULL;
    if (wanted[length] == '=' && wanted[length + 1])
        return text_intern("%.*s%s", (int)(wanted - item), item, wanted + length + 1);
    if (wanted[length])
        return NULL;
    return wanted == item ? title : text_intern("%.*s%s", (int)(wanted - item), item, own);
}

GPtrArray *picks_retitle(const GPtrArray *picks, const GPtrArray *titles)
{
    gboolean keeps_rest = !picks;
    ARRAY_FOREACH(const char, item, picks)
        keeps_rest |= text_equal(item, "*");
    GPtrArray *retitled = g_ptr_array_new();
    ARRAY_FOREACH(const char, title, titles) {
        const char *found = NULL;
        for (guint i = 0; !found && i < array_length(picks); i++)
            found = new_title(picks->pdata[i], title);
        if (!found)
            found = keeps_rest ? title : SKIPPED_TITLE;
        g_ptr_array_add(retitled, (gpointer)text_intern_string(found));
    }
    return retitled;
}

const char *picks_missing(const GPtrArray *picks, const GPtrArray *titles)
{
    ARRAY_FOREACH(const char, item, picks) {
        gboolean is_found = text_equal(item, "*");
        ARRAY_FOREACH(const char, title, titles)
            is_found |= new_title(item, title) != NULL;
        const char *name = title_without_role(item);
        if (!is_found)
            return text_intern_span(name, strcspn(name, "="));
    }
    return NULL;
}

gboolean picks_check(const Sink *sink, const GPtrArray *titles, int line, GError **error)
{
    const char *missing = picks_missing(sink->options->picks, titles);
    if (!missing)
        return TRUE;
    sink_error(sink, error, line, "--pick names \"%s\", but there is no such column", missing);
    return error_suggest(error, missing, titles);
}

const char *picks_option(const char *title, const char *new_title)
{
    gboolean is_kept = text_equal(title_without_role(new_title), title);
    g_autofree char *list = is_kept ? g_strconcat(new_title, ",*", NULL)
                                    : g_strconcat(title, "=", new_title, ",*", NULL);
    g_autofree char *word = text_shell_word(list);
    return text_intern("--pick %s", word);
}
