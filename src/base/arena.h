/* Memory for many small objects that die together. */
#pragma once

#include <glib.h>
#include <string.h>

/* Zero-initialise one to start. */
typedef struct {
    GSList *blocks;
    char *next;
    gsize left, block_size;
    gsize used; /* in all the blocks */
} Arena;

/* Only for arena_alloc(). */
void arena_add_block(Arena *arena, gsize least);

/* Zeroed memory that lives until arena_clear(). */
static inline gpointer arena_alloc(Arena *arena, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size > arena->left)
        arena_add_block(arena, size);
    arena->next += size;
    arena->left -= size;
    arena->used += size;
    return memset(arena->next - size, 0, size);
}

void arena_clear(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)

#define arena_new(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
