/* One pass through a list of steps, on a deployment that is open, and that it leaves open. */
#pragma once

#include "run/instruments/instrument.h"
#include "run/steps/step.h"

typedef struct Supervisor Supervisor;

typedef struct {
    Deployment *deployment;
    const Step *steps;
    RunFolderWriter *writer;
    const char *pgbench;
    gboolean is_measured;         /* FALSE for a set-up, which no collector observes */
    const Instrument *instrument; /* or NULL */
    const Coverage *coverage;     /* likewise */
    gboolean samples_waits;
    Turns turns;

    gboolean is_over;
    GError *error;          /* the caller's to free */
    Supervisor *supervisor; /* between the first turn and the last */
} Measurement;

/* Only without turns: sets the steps going unwatched, so that several can be under way at once. */
void measurement_start(Measurement *measurement);

/*
 * Lets the steps, which run in a thread, have one turn. The main thread, which must call this,
 * watches and collects meanwhile. It must be called until the measurement is over.
 */
void measurement_advance(Measurement *measurement);

/* Takes it to its end, and hands over its error. */
gboolean measurement_run(Measurement *measurement, GError **error);
