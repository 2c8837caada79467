/* The checks that validity.c runs, a file for each job. docs/warnings.md has the thresholds. */
#pragma once

#include "analysis/compare/study.h"

/* Builds and settings. */
void validity_check_setup(const Study *study);

/* The order of the runs, and the pattern of their values. */
void validity_check_shape(const Study *study, Comparison *comparison);

/* What the benchmark and the machine did during the runs. */
void validity_check_workload(const Study *study);
