/* Memory for many small objects that die together. */
#pragma once

#include <glib.h>

/* Zero-initialise one to start. */
typedef struct {
    GSList *blocks;
    char *next;
    gsize left, block_size;
} Arena;

/* Zeroed memory that lives until arena_clear(). */
gpointer arena_alloc(Arena *arena, gsize size);
void arena_clear(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)

#define arena_new(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
