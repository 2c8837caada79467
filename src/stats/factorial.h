/* A linear model of two settings, each off or on. */
#pragma once

#include "stats/shift.h"

enum { TERM_FIRST, TERM_SECOND, TERM_INTERACTION, TERM_COUNT };

/*
 * Fits CELLS, in the order neither, first, second, both. Each is weighted by its own noise, as in
 * Welch's test, so the first two TERMS are just what comparing that cell with the baseline gives.
 */
void factorial_fit(const Centre cells[4], Shift terms[TERM_COUNT]);
