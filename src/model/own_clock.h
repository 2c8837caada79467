/* The clock of a side that takes turns, which stands still between them. */
#pragma once

#include <glib.h>

/* Times are in microseconds. */
typedef struct {
    gint64 from, to; /* in Unix time */
    gint64 before;   /* the length of all earlier turns */
} Turn;

/* Adds to TURNS, an array of Turn, one that is later than the others. */
void own_clock_add_turn(GArray *turns, gint64 from, gint64 to);

/* The time spent within TURNS up to TIME. There must be at least one turn. */
gint64 own_clock_at(const GArray *turns, gint64 time);

/* The time spent within TURNS during the span of LENGTH that ended at END. */
gint64 own_clock_span(const GArray *turns, gint64 end, gint64 length);
