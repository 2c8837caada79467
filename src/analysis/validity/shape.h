/* Warns about the order of the runs, and the pattern of their values. */
#pragma once

#include "analysis/compare/study.h"

void validity_check_shape(const Study *study, Comparison *comparison);
