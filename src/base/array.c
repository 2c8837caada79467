#include "base/array.h"

/* Blocks start small, since there is an arena for every line that is split into cells. */
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 256 * 1024 };

guint array_add_once(GPtrArray *array, gconstpointer item)
{
    guint index = array->len;
    if (!g_ptr_array_find(array, item, &index))
        g_ptr_array_add(array, (gpointer)item);
    return index;
}

static int compare_pointed_to(gconstpointer a, gconstpointer b, gpointer compare)
{
    return (*(GCompareFunc *)compare)(*(const gconstpointer *)a, *(const gconstpointer *)b);
}

/* This is g_ptr_array_sort_values(), which the GLib 2.74 of Debian 12 lacks. */
void array_sort(GPtrArray *array, GCompareFunc compare)
{
    g_ptr_array_sort_with_data(array, compare_pointed_to, &compare);
}

gpointer arena_alloc(Arena *arena, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size > arena->left) {
        arena->block_size = CLAMP(2 * arena->block_size, SMALLEST_BLOCK, LARGEST_BLOCK);
        arena->left = MAX(size, arena->block_size);
        arena->next = g_malloc0(arena->left);
        arena->blocks = g_slist_prepend(arena->blocks, arena->next);
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

void arena_clear(Arena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (Arena){0};
}
