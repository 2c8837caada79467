/*
 * The memory of runs and of all that hangs from them. It knows its size, so that an import can be
 * refused before it exhausts the machine, and a run that was only a draft can give its place to
 * the next one.
 */
#pragma once

#include "base/arena.h"
#include "model/run.h"

typedef struct {
    Arena runs;          /* kept together, since analysis goes over them many times */
    Arena arena;         /* of all that hangs from them */
    gsize bytes_outside; /* of the arrays that the details have, roughly */

    /* Private. */
    GPtrArray *details;
    Run *spare_run;
    RunDetails *spare_details;
    Figure *spare_figures;
} RunMemory;

RunMemory *run_memory_new(void);
RunMemory *run_memory_ref(RunMemory *memory);
void run_memory_unref(RunMemory *memory);

/* Frees all the runs. */
void run_memory_clear(RunMemory *memory);

static inline gsize run_memory_bytes(const RunMemory *memory)
{
    return memory->runs.used + memory->arena.used + memory->bytes_outside;
}

/* Room that the caller must fill in. Details are empty. */
Run *run_memory_take_run(RunMemory *memory);
Figure *run_memory_take_figure(RunMemory *memory);
RunDetails *run_memory_take_details(RunMemory *memory);

/* Adds a copy of OBJECT to a list of a run's details, which is made if it is NULL. */
gpointer run_memory_append(RunMemory *memory, GPtrArray **list, gconstpointer object, gsize size);

/* Ends the life of RUN. */
void run_memory_recycle(RunMemory *memory, Run *run);
