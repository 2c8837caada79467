#include "model/headings.h"

#include "base/text.h"

#include <string.h>

struct Headings {
    GHashTable *firsts;  /* by pool: the titles over its first run */
    GHashTable *telling; /* the set of titles that tell some runs apart */
    gboolean divide_a_pool;
};

Headings *headings_new(void)
{
    Headings headings = {.firsts = g_hash_table_new(NULL, NULL),
                         .telling = g_hash_table_new(NULL, NULL)};
    return g_memdup2(&headings, sizeof headings);
}

void headings_free(Headings *headings)
{
    g_hash_table_unref(headings->firsts);
    g_hash_table_unref(headings->telling);
    g_free(headings);
}

static gboolean has_title(const Labels *labels, const char *key, const char *title)
{
    const char *titles = labels_get(labels, key);
    return titles && strstr(text_intern(", %s,", titles), text_intern(", %s,", title));
}

void headings_add(Headings *headings, const char *pool, const Labels *labels, const Labels *titles)
{
    gpointer first;
    if (!g_hash_table_lookup_extended(headings->firsts, pool, NULL, &first)) {
        g_hash_table_insert(headings->firsts, (gpointer)pool, (gpointer)titles);
        /* An earlier import may have divided this pool off already. */
        LABELS_FOREACH(title, titles)
            if (has_title(labels, "section", title.key))
                g_hash_table_add(headings->telling, (gpointer)title.key);
    } else if (titles != first) {
        headings->divide_a_pool = TRUE;
        LABELS_FOREACH(title,
                       labels_merge(labels_except(titles, first), labels_except(first, titles)))
            g_hash_table_add(headings->telling, (gpointer)title.key);
    }
}

gboolean headings_divide_a_pool(const Headings *headings)
{
    return headings->divide_a_pool;
}

const Labels *headings_label(const Headings *headings, const Labels *labels, const Labels *titles)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    /*
     * A title that is already in `section` or `subsection` is not added again. It is there if one
     * side had several headings in one file.
     */
    LABELS_FOREACH(title, titles)
        if (g_hash_table_contains(headings->telling, title.key) &&
            !has_title(labels, "section", title.key) && !has_title(labels, "subsection", title.key))
            g_ptr_array_add(added, (gpointer)title.key);
    if (added->len == 0)
        return labels;
    if (labels_get(labels, "section"))
        g_ptr_array_add(added, (gpointer)labels_get(labels, "section"));
    g_autofree char *section = text_join(added, ", ");
    return labels_with(labels, "section", section);
}
