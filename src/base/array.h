/* Typed loops over GPtrArray. */
#pragma once

#include <glib.h>

/* Runs the statement with ITEM, a TYPE *, set to each element. Elements must not be NULL. */
#define ARRAY_FOREACH(type, item, array)                                                           \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (type * item /* NOLINT(bugprone-macro-parentheses) */;                                 \
             ((item) = array_at(array, item##_index)); item##_index++)

/* The element at INDEX, or NULL past the end. A NULL array is empty. */
static inline gpointer array_at(const GPtrArray *array, guint index)
{
    return array && index < array->len ? array->pdata[index] : NULL;
}

static inline guint array_length(const GPtrArray *array)
{
    return array ? array->len : 0;
}

/* Adds ITEM unless that very pointer is there. Returns its index. */
guint array_add_once(GPtrArray *array, gconstpointer item);

/* A new hash table from pointers to GPtrArrays, which the table owns. */
GHashTable *array_groups_new(void);

/* The array that GROUPS has under KEY. An empty one is added if there is none. */
GPtrArray *array_under(GHashTable *groups, gconstpointer key);

/* Sorts stably, with the greatest KEY first. KEY is called once for each element. */
void array_sort_descending(GPtrArray *array, double (*key)(gconstpointer item));

/* Sorts stably. COMPARE receives the elements, not pointers to them. */
void array_sort(GPtrArray *array, GCompareFunc compare);
