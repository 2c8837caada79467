/* The measurements of one round, of which only one goes on at any time. */
#pragma once

#include "harness/measurement.h"

/*
 * Takes every Measurement in SIDES to its end, in cycles that give each one turn: the first in the
 * order given, and the rest shuffled by SEED. Records what a side's servers use in the others'
 * turns.
 */
void turns_take(const GPtrArray *sides, guint32 seed);
