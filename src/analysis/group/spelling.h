/* Labels that one side writes as "12" and another as "12.0", as spreadsheets and pandas do. */
#pragma once

#include "model/results.h"

/*
 * Fills RESPELT with a map from Labels as written to Labels as meant. Returns a note for the user
 * if there are any, or else NULL.
 */
char *spelling_reconcile(const GPtrArray *runs, const GPtrArray *by, GHashTable *respelt);
