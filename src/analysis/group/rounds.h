/*
 * Which of the harness's runs may be set against each other. A machine drifts, so a run counts only
 * beside a run of the other side from the same round and session.
 */
#pragma once

#include "analysis/comparison.h"

/* Drops the good RUNS that a repeat of their round has replaced, and returns their number. */
guint rounds_drop_replaced(GPtrArray *runs);

/*
 * SIDE without its runs from rounds in which OTHER has no run. It is SIDE itself if the two have no
 * round in common, or if the harness did not run SIDE. Both SIDE and the result are summarised.
 */
const Side *rounds_shared_with(const Side *side, const Side *other, Criteria criteria);
