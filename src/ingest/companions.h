/* Joins files that describe the same runs. Which they are shows only once all have been read. */
#pragma once

#include "model/results.h"

/*
 * Joins pgbench's stderr to its stdout where they were saved apart, and its -l logs to both,
 * and counts once a run that is in two files.
 */
void companions_join(Results *results);
