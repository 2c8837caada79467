/*
 * Statements that are known only by their position can be compared only between logs that have the
 * same positions.
 */
#pragma once

#include "analysis/study.h"

/* Takes the statements whose positions do not line up out of the study's runs, and adds a note. */
void alignment_drop_shifted(Study *study);
