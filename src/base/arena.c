#include "base/arena.h"

#include "base/platform.h"

/* Blocks start small, since there is an arena for every line that is split into cells. */
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 16 * 1024 * 1024 };

void arena_add_block(Arena *arena, gsize least)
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

void arena_clear(Arena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (Arena){0};
}
