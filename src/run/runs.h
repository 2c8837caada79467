/* A run: open a deployment, measure on it, close it, and leave a folder of logs. */
#pragma once

#include "run/harness.h"
#include "run/instruments/instrument.h"

/*
 * One run, or several that take turns; under an instrument they all run at once. Runs with the same
 * session and round were back to back.
 */
typedef struct {
    const Job *const *jobs;
    /* One for each job; the driver fills these in. A set-up is done with plain programs. */
    const Build *builds, *setup_builds;
    guint count;
    int round;                    /* from 1. A run under an instrument is stored without it. */
    const Instrument *instrument; /* or NULL */
    const char *queries;          /* as in RoundSpan */
    int sequence;                 /* of the first */
    const char *session;
} RunRequest;

typedef struct {
    const char *folder;
    gboolean setup_failed; /* so no other run of this job can succeed */
    double setup_seconds;  /* 0 unless it made a set-up that later runs can copy */
} HarnessRun;

/*
 * Fills in one of RUNS for each job, whose manifest says whether it failed. Returns FALSE only if
 * they were interrupted or could not be written down.
 */
gboolean harness_run(const Harness *harness, const RunRequest *request, HarnessRun *runs,
                     GError **error);
