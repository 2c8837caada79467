/* How much runs vary. Intervals, the runs still needed and plans all take that from here. */
#pragma once

#include "analysis/comparison.h"

/* The centre of SIDE on SCALE, with its error. SIDE is summarised, and has two runs or more. */
Spread noise_of_side(const Side *side, Scale scale);

/* The same for two or more paired DIFFERENCES, which it sorts. */
Spread noise_of_differences(double *differences, guint count);

/* The standard deviation of one run's logarithm, or NaN. */
double noise_per_run_of_side(const Side *side);
double noise_per_run(const Comparison *comparison);

/* The number of runs per side that the comparison's standard error corresponds to. */
double noise_runs_behind(const Comparison *comparison);

/*
 * Whether runs were trimmed, and one side is far noisier. If that noise is skewed, trimming moves
 * the two centres by different amounts, and more runs only make the gap significant.
 */
gboolean noise_is_lopsided(const Comparison *comparison);
