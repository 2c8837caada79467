/* Reasons not to believe a comparison. Each warning names its evidence and its remedy. */
#pragma once

#include "analysis/compare/study.h"

/* Adds warnings to the comparisons of STUDY. docs/warnings.md has the thresholds. */
void validity_check(Study *study);

/* Its parts. */
void validity_check_setup(const Study *study);
void validity_check_shape(const Study *study, Comparison *comparison);
void validity_check_workload(const Study *study);

/* Work that one side left running into the other's turns. */
void validity_check_turns(const Study *study);
