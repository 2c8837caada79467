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

typedef struct {
    double key;
    gpointer item;
} Keyed;

static int greatest_key_first(gconstpointer a, gconstpointer b)
{
    const Keyed *x = a, *y = b;
    return (x->key < y->key) - (x->key > y->key);
}

void array_sort_descending(GPtrArray *array, double (*key)(gconstpointer item))
{
    g_autofree Keyed *room = g_new(Keyed, array->len);
    g_autoptr(GPtrArray) keyed = g_ptr_array_sized_new(array->len);
    for (guint i = 0; i < array->len; i++) {
        room[i] = (Keyed){.key = key(array->pdata[i]), .item = array->pdata[i]};
        g_ptr_array_add(keyed, &room[i]);
    }
    array_sort(keyed, greatest_key_first);
    ARRAY_FOREACH(const Keyed, one, keyed)
        array->pdata[one_index] = one->item;
}
