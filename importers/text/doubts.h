/* Columns that were taken for results, but that read another way too or have a faulty cell. */
#pragma once

#include "importers/text/casting.h"

/* Numbers that might be a setting: taken for results, they would pool cases or make up a side. */
void doubts_find_setting(const Casting *casting, guint index);

/*
 * Sides come at least in pairs with one unit, so a lone column of times, sizes or plain numbers is
 * a metric. Two other columns beside it may be sides, as "flat" and "ivf" are, or metrics, as
 * "dump" and "load" are.
 */
void doubts_cast_other_quantity(const Casting *casting, guint index);

/* A cell that is no figure, or "1.2m" where others are in thousands. */
void doubts_find_in_cells(const Casting *casting);
