/* One pass through a list of steps, on servers that are running. */
#pragma once

#include "harness/collectors/waits.h"
#include "harness/steps/step.h"

/*
 * Runs STEPS in a thread, while this one watches the servers and their replication, and samples
 * WAITS unless that is NULL.
 */
gboolean measurement_run(Stage *stage, Waits *waits, const Step *steps, GError **error);
