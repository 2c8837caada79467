/* Reasons not to believe a comparison. Each warning names its evidence and its remedy. */
#pragma once

#include "analysis/study.h"

/* Adds warnings to the comparisons of STUDY. */
void validity_check(Study *study);
