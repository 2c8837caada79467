/* Warns about builds and settings. */
#pragma once

#include "analysis/compare/study.h"

void validity_check_setup(const Study *study);
