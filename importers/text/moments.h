/* Columns whose title is a time, but which hold a date, a setting or a clock. */
#pragma once

#include "importers/text/casting.h"

/* Whether the table starts as Otava's do, with a time, and has commits. */
gboolean moments_start_history(const Casting *casting);

/* Time is also when a test was run, what it was given, or how far it has got. None is a result. */
void moments_cast(const Casting *casting, guint index);
