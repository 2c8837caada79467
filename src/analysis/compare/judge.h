/* The last stage of a study: verdicts, and what it would take to settle the open ones. */
#pragma once

#include "analysis/compare/comparison.h"

/* Sets all that follows from `q` in each Comparison of FAMILY, which has been adjusted. */
void judge_family(const GPtrArray *family, Criteria criteria);
