/* How long runs and set-ups take, as a guess that is corrected by those that are done. */
#pragma once

#include "plan/cost.h"

typedef struct {
    double guessed, taken; /* seconds, summed over what is done */
} Record;

/* Zero-initialise one to start. The two are kept apart, since a set-up says nothing of a run. */
typedef struct {
    Record runs, setups;
} Pace;

/* Notes that RUNS with this COST took SECONDS, of which SETUP_SECONDS went into SETUPS. */
void pace_add(Pace *pace, JobCost cost, guint runs, double seconds, guint setups,
              double setup_seconds);

/* COST, corrected by its block's OWN pace, or while that has no runs, by the pace of ALL blocks. */
JobCost pace_correct(const Pace *own, const Pace *all, JobCost cost);
