#include "model/run_memory.h"

#include <string.h>

/* What GLib takes from malloc() for a short array. */
enum { LIST_BYTES = 80 };

static void details_clear(gpointer data)
{
    RunDetails *details = data;
    ARRAY_FOREACH(Series, series, details->series)
        g_array_unref(series->points);
    g_clear_pointer(&details->more_origins, g_array_unref);
    g_clear_pointer(&details->series, g_ptr_array_unref);
    g_clear_pointer(&details->facts, g_ptr_array_unref);
    g_clear_pointer(&details->parts, g_ptr_array_unref);
    *details = (RunDetails){0};
}

RunMemory *run_memory_new(void)
{
    RunMemory *memory = g_rc_box_new0(RunMemory);
    memory->details = g_ptr_array_new_with_free_func(details_clear);
    return memory;
}

RunMemory *run_memory_ref(RunMemory *memory)
{
    return g_rc_box_acquire(memory);
}

static void release(gpointer data)
{
    RunMemory *memory = data;
    g_ptr_array_unref(memory->details);
    arena_clear(&memory->runs);
    arena_clear(&memory->arena);
}

void run_memory_unref(RunMemory *memory)
{
    g_rc_box_release_full(memory, release);
}

void run_memory_clear(RunMemory *memory)
{
    g_ptr_array_set_size(memory->details, 0);
    arena_clear(&memory->runs);
    arena_clear(&memory->arena);
    *memory = (RunMemory){.details = memory->details};
}

Run *run_memory_take_run(RunMemory *memory)
{
    return memory->spare_run ? g_steal_pointer(&memory->spare_run) : arena_new(&memory->runs, Run);
}

Figure *run_memory_take_figure(RunMemory *memory)
{
    Figure *spare = memory->spare_figures;
    if (!spare)
        return arena_new(&memory->arena, Figure);
    memory->spare_figures = spare->next;
    return spare;
}

RunDetails *run_memory_take_details(RunMemory *memory)
{
    if (memory->spare_details)
        return g_steal_pointer(&memory->spare_details);
    RunDetails *details = arena_new(&memory->arena, RunDetails);
    g_ptr_array_add(memory->details, details);
    return details;
}

gpointer run_memory_append(RunMemory *memory, GPtrArray **list, gconstpointer object, gsize size)
{
    if (!*list) {
        *list = g_ptr_array_new();
        memory->bytes_outside += LIST_BYTES;
    }
    gpointer copy = memcpy(arena_alloc(&memory->arena, size), object, size);
    g_ptr_array_add(*list, copy);
    return copy;
}

static gsize bytes_outside(const RunDetails *details)
{
    gsize bytes = 0;
    const GPtrArray *lists[] = {details->series, details->facts, details->parts};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        bytes += lists[i] ? LIST_BYTES : 0;
    ARRAY_FOREACH(const Series, series, details->series)
        bytes += series_bytes(series);
    return bytes;
}

void run_memory_recycle(RunMemory *memory, Run *run)
{
    if (run->details) {
        memory->bytes_outside -= bytes_outside(run->details);
        details_clear(run->details);
        memory->spare_details = run->details;
    }
    Figure **end = &run->figures;
    while (*end)
        end = &(*end)->next;
    *end = memory->spare_figures;
    memory->spare_figures = run->figures;
    memory->spare_run = run;
}
