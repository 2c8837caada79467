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

/*
 * Starts the steps and returns at once, so that several measurements can run together. Not for
 * turns.
 */
void measurement_start(Measurement *measurement);

/*
 * Lets the steps, which run in a thread, have one turn. The main thread, which must call this,
 * watches and collects meanwhile. It must be called until the measurement is over.
 */
void measurement_advance(Measurement *measurement);

/* Advances MEASUREMENT until it is over, and hands over its error. */
gboolean measurement_run(Measurement *measurement, GError **error);
