/* Whether a plan can be measured in turns, with all its variants' servers up at once. */
#pragma once

#include "plan/job.h"

/* In seconds. A change of sides takes a fraction of a millisecond, and leaves the caches cold. */
#define SHORTEST_TURN 0.01

/* These fail, naming the place, for what turns would make unfair. */
gboolean turns_check_experiment(const Experiment *experiment, GError **error);
gboolean turns_check_job(const Job *job, GError **error);

/* Whether each turn of the pgbench STEP lasts until its statements end, since they may sleep. */
gboolean turns_await_sleeps(const Job *job, const Step *step);

/*
 * Adds to WARNINGS, which owns them, what makes turns a poor choice for the JOBS of one block.
 * Returns the bytes of memory that their servers need at once.
 */
double turns_advise(const GPtrArray *jobs, GPtrArray *warnings);

/*
 * Adds a warning if more bytes are NEEDED than the machine's MEMORY, which is 0 if it is not known.
 */
void turns_advise_on_memory(double needed, double memory, GPtrArray *warnings);
