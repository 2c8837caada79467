/* One pass through a list of steps, on a deployment that is open, and that it leaves open. */
#pragma once

#include "harness/deployment.h"

typedef struct {
    Deployment *deployment;
    RunFolderWriter *writer;
    const char *pgbench;
    gboolean is_measured; /* FALSE for a set-up, which no collector observes */
    gboolean samples_waits;
} Measurement;

/* Runs STEPS in a thread. The main thread, which must call this, watches and collects meanwhile. */
gboolean measurement_run(const Measurement *measurement, const Step *steps, GError **error);
