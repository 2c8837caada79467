/* Warns about what the benchmark and the machine did during the runs. */
#pragma once

#include "analysis/compare/study.h"

void validity_check_workload(const Study *study);
