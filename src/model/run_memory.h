/*
 * The memory of runs and of their figures and details. It knows its size, so that an import can be
 * refused before it exhausts the machine. The memory of a run that has been copied can be reused
 * for the next one.
 */
#pragma once

#include "base/arena.h"
#include "model/run.h"

typedef struct {
    Arena runs;          /* kept together, since analysis goes over them many times */
    Arena arena;         /* for figures, details and what those point to */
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

/*
 * These give memory for one object. The caller must fill in a Run or a Figure; details come zeroed.
 */
Run *run_memory_take_run(RunMemory *memory);
Figure *run_memory_take_figure(RunMemory *memory);
RunDetails *run_memory_take_details(RunMemory *memory);

/* Adds a copy of OBJECT to a list of a run's details, which is made if it is NULL. */
gpointer run_memory_append(RunMemory *memory, GPtrArray **list, gconstpointer object, gsize size);

/* Keeps the memory of RUN for reuse. RUN must not be used again. */
void run_memory_recycle(RunMemory *memory, Run *run);
