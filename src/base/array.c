#include "base/array.h"

#include "base/platform.h"

#include <string.h>

/* Blocks start small, since there is an arena for every line that is split into cells. */
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 16 * 1024 * 1024 };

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

static void add_block(Arena *arena, gsize least)
{
    arena->block_size = CLAMP(4 * arena->block_size, SMALLEST_BLOCK, LARGEST_BLOCK);
    arena->left = MAX(least, arena->block_size);
    gboolean is_huge = arena->left >= PLATFORM_HUGE_PAGE;
    arena->next = g_malloc(arena->left + (is_huge ? PLATFORM_HUGE_PAGE : 0));
    arena->blocks = g_slist_prepend(arena->blocks, arena->next);
    if (is_huge) {
        arena->next += PLATFORM_HUGE_PAGE - (guintptr)arena->next % PLATFORM_HUGE_PAGE;
        platform_prefer_huge_pages(arena->next, arena->left);
    }
}

gpointer arena_alloc(Arena *arena, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size > arena->left)
        add_block(arena, size);
    arena->next += size;
    arena->left -= size;
    return memset(arena->next - size, 0, size);
}

void arena_clear(Arena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (Arena){0};
}
