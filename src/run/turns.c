#include "run/turns.h"

#include "process/freeze.h"

#include <signal.h>

static void freeze(const Measurement *side)
{
    strays_signal(side->deployment->strays, SIGSTOP);
    ARRAY_FOREACH(const Server, server, side->deployment->servers)
        if (server->pid)
            freeze_family(server->pid);
}

static void thaw(const Measurement *side)
{
    ARRAY_FOREACH(const Server, server, side->deployment->servers)
        if (server->pid)
            thaw_family(server->pid);
    strays_signal(side->deployment->strays, SIGCONT);
}

/*
 * The order is fixed, so that no side has two turns in a row. All sides then pause equally long,
 * and find the caches equally cold.
 */
void turns_take(const GPtrArray *sides, double seconds)
{
    ARRAY_FOREACH(Measurement, side, sides) {
        side->turns = (Turns){.seconds = seconds, .sides = (int)sides->len};
        freeze(side);
    }
    for (guint left = sides->len; left > 0;)
        ARRAY_FOREACH(Measurement, side, sides) {
            if (side->is_over)
                continue;
            thaw(side);
            measurement_advance(side);
            freeze(side);
            left -= side->is_over;
        }
    ARRAY_FOREACH(const Measurement, side, sides)
        thaw(side);
}
