#include "reports/redact/repeat.h"

#include "base/secret_name.h"
#include "base/text.h"
#include "reports/redact/redactor.h"

#include <string.h>

RedactorMark redactor_mark(const Redactor *redactor)
{
    RedactorMark mark = {.named = g_hash_table_new(NULL, NULL), .stand_ins = redactor->stand_ins};
    g_autoptr(GList) privates = g_hash_table_get_values(redactor->privates);
    for (const GList *item = privates; item; item = item->next)
        if (((const Private *)item->data)->stand_in)
            g_hash_table_add(mark.named, item->data);
    return mark;
}

void redactor_mark_clear(RedactorMark *mark)
{
    g_clear_pointer(&mark->named, g_hash_table_unref);
}

void redactor_rewind(Redactor *redactor, const RedactorMark *mark)
{
    if (redactor->stand_ins == mark->stand_ins)
        return;
    redactor->stand_ins = mark->stand_ins;
    g_autoptr(GList) privates = g_hash_table_get_values(redactor->privates);
    for (const GList *item = privates; item; item = item->next)
        if (!g_hash_table_contains(mark->named, item->data))
            ((Private *)item->data)->stand_in = NULL;
}

static gboolean is_numbered(const char *stand_in)
{
    return stand_in && text_after(stand_in, SECRET_STAND_IN);
}

void redactor_describe_learnt(const Redactor *redactor, GString *out)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter next;
    gpointer key, value;
    for (g_hash_table_iter_init(&next, redactor->privates);
         g_hash_table_iter_next(&next, &key, &value);) {
        const Private *private = value;
        if (is_numbered(private->stand_in))
            g_ptr_array_add(lines, g_strdup_printf("%s %d %s", private->stand_in, private->reach,
                                                   (const char *)key));
    }
    for (g_hash_table_iter_init(&next, redactor->pairs); g_hash_table_iter_next(&next, &key, NULL);)
        g_ptr_array_add(lines, g_strdup(key));
    for (g_hash_table_iter_init(&next, redactor->taken); g_hash_table_iter_next(&next, &key, NULL);)
        if (is_numbered(key))
            g_ptr_array_add(lines, g_strdup(key));
    array_sort(lines, (GCompareFunc)strcmp);
    ARRAY_FOREACH(const char, line, lines)
        g_string_append_len(out, line, (gssize)strlen(line) + 1);
}

void redactor_describe_hits(const Redactor *redactor, const char *text, GString *out)
{
    g_autoptr(GArray) hits = needles_find(redactor->needles, text);
    for (guint i = 0; i < hits->len; i++) {
        const NeedleHit *hit = &g_array_index(hits, NeedleHit, i);
        const Private *private = hit->data;
        if (private->reach != REACH_NOWHERE || hit->has_context)
            g_string_append_printf(out, "%zu %zu %d %s;", (size_t)hit->start, (size_t)hit->end,
                                   private->reach, private->stand_in ? private->stand_in : "");
    }
}
