/* The functions behind a change in a count of instructions. */
#pragma once

#include "analysis/comparison.h"

/* The medians of what a function executed itself, without its callees. */
typedef struct {
    const char *function; /* interned */
    double before, after;
} CountMove;

/*
 * A CountMove for each function whose counts on the two sides do not overlap, and differ by a share
 * of the whole that matters; the largest first. NULL unless COMPARISON is of counts by function.
 */
GPtrArray *count_moves_of(const Comparison *comparison);
