/* Keeps apart the files of one side that stand under different headings. */
#pragma once

#include "model/results.h"

/*
 * Adds to the label `section` the TITLES of a Sink under which runs would otherwise be pooled. All
 * of them become facts of their runs, for later imports to go by.
 */
void file_headings_label(Results *results, GHashTable *titles);
