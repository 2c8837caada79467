/* Builds that were linked several ways. Runs of one layout share its luck, and so count as one. */
#pragma once

#include "analysis/compare/study.h"

/* The number of layouts that the runs of SIDE were spread over; 0 if they had only the one. */
int layouts_of(const Side *side);

/* A summarised side with one value for each layout: the mean of its runs, under the first of them.
 */
Side *layouts_collapse(const Side *side, Criteria criteria);

/* Says how large the luck of a link is, or without layouts that it could explain a small change. */
void layouts_add_note(Study *study);
