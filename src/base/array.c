#include "base/array.h"

guint array_add_once(GPtrArray *array, gconstpointer item)
{
    guint index = array->len;
    if (!g_ptr_array_find(array, item, &index))
        g_ptr_array_add(array, (gpointer)item);
    return index;
}

GHashTable *array_groups_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *array_under(GHashTable *groups, gconstpointer key)
{
    GPtrArray *array = g_hash_table_lookup(groups, key);
    if (!array) {
        array = g_ptr_array_new();
        g_hash_table_insert(groups, (gpointer)key, array);
    }
    return array;
}

static int compare_pointed_to(gconstpointer a, gconstpointer b, gpointer compare)
{
    return (*(GCompareFunc *)compare)(*(const gconstpointer *)a, *(const gconstpointer *)b);
}

/* This is g_ptr_array_sort_values(), which the GLib 2.74 of Debian 12 lacks. */
void array_sort(GPtrArray *array, GCompareFunc compare)
{
    /* Cases often come in order, and comparing them is costly. */
    guint in_order = 1;
    while (in_order < array->len &&
           compare(array->pdata[in_order - 1], array->pdata[in_order]) <= 0)
        in_order++;
    if (in_order < array->len)
        g_ptr_array_sort_with_data(array, compare_pointed_to, &compare);
}
