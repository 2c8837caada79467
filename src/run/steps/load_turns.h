/*
 * One pgbench that lives through all of a side's turns. Its own clock runs on while it is frozen,
 * so we end it ourselves, and record when it ran.
 */
#pragma once

#include "run/steps/step.h"

/* A value for pgbench's -T that is never reached. Some systems refuse a longer alarm. */
enum { ENDLESS_SECONDS = 100000000 };

typedef struct {
    StepThread *thread;
    const Step *step;
    Connections *sleepers; /* to see when its statements have ended; NULL if none sleeps */
    gint64 to_unix;        /* added to the monotonic clock */
    gint64 turn_start;     /* on that clock */
    gint64 turn_end;       /* in microseconds of the load's own */
    GArray *turns;         /* Turn, for those that are over */
} LoadTurns;

/* Waits for a turn of THREAD's, in which pgbench must then be started. */
LoadTurns *load_turns_begin(StepThread *thread, const Step *step);
void load_turns_free(LoadTurns *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoadTurns, load_turns_free)

/* The `tick` of its Child: waits whenever a turn is up, and ends pgbench after its seconds. */
gint64 load_turns_tick(pid_t pgbench, gpointer load);

/* Once pgbench has ended: adds the turns to its output at PATH, for the importer. */
gboolean load_turns_end(LoadTurns *load, const char *path, GError **error);
