/*
 * Releases 1.0.0 and 1.1.0 kept a revision's files, options and pins among its facts, and did not
 * store a run's build or instrument. What they wrote is brought up to date here as it is read.
 */
#pragma once

#include "model/results.h"

/* Moves any such facts of REVISION to its plan. Its variants must have been read. */
void revision_upgrade(Revision *revision);

/*
 * A document shows a run under an instrument as excluded, and one from release 1.1.0 does not name
 * the instrument. This gives RUN its instrument, and removes the exclusion unless a person gave it.
 */
void run_upgrade(Results *results, Run *run);

/*
 * The layout of RUN's build. For the runs of 1.1.0 it follows from the round, since that release
 * kept one --layouts for a whole revision, and relinked every variant that it had built.
 */
int run_layout(const Run *run);
