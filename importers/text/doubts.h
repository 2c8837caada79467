/* Columns that were taken for results, but that read another way too or have a faulty cell. */
#pragma once

#include "importers/text/casting.h"

/*
 * Refuses the table if the column's numbers might be a setting. Taken for results, they would pool
 * different cases, or invent a side.
 */
void doubts_find_setting(const Casting *casting, guint index);

/*
 * Makes the column a metric if no other has its unit, since sides come at least in pairs with one
 * unit. The table is refused if two other columns could then be either sides ("flat", "ivf") or
 * metrics ("dump", "load").
 */
void doubts_cast_other_quantity(const Casting *casting, guint index);

/*
 * Refuses a column of results with a cell that is no figure, or with "1.2m" where others are in
 * thousands.
 */
void doubts_find_in_cells(const Casting *casting);
