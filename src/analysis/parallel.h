/* Shares the arithmetic of a large study among the processors. */
#pragma once

#include "process/at_once.h"

/*
 * Calls TASK once for each of ITEMS, in any order, and returns when all are done. A small study's
 * items are not worth a thread, and are done in the caller's.
 */
void parallel_for_each(const GPtrArray *items, ItemTask task, gconstpointer data);
