/* Columns whose title is a time, but which hold a date, a setting or a clock. */
#pragma once

#include "importers/text/casting.h"

/* Whether the table starts with a time and has commits, as the histories of Apache Otava do. */
gboolean moments_start_history(const Casting *casting);

/*
 * Changes the column's role if its "time" is when a test ran, how long it was told to run, or how
 * far it has got. None of those is a result.
 */
void moments_cast(const Casting *casting, guint index);
