/*
 * Sees that all the runs of a revision on one machine had the same programs, modules and files.
 * docs/reference/runs.md has the rules.
 */
#pragma once

#include "run/runs.h"

typedef struct Inputs Inputs;

/*
 * Borrows HARNESS. EARLIER is the revision that is resumed, or NULL. The files and folders in
 * OWN, such as the database, hold no inputs.
 */
Inputs *inputs_new(Harness *harness, const Revision *earlier, const char *const *own);
void inputs_free(Inputs *inputs);

/* Fails, naming the file, if an input is not what the earlier runs had. */
gboolean inputs_check_resumable(Inputs *inputs, GError **error);

/*
 * As harness_run(), but it fails, naming the file, if an input has changed. The run's folder is
 * then left unfinished. Outputs that were not known are added to LEARNT.
 */
gboolean inputs_run(Inputs *inputs, const RunRequest *request, HarnessRun *runs, StoredPlan *learnt,
                    GError **error);

/*
 * Call this once the run is known to count. Adds to LEARNT the hash and the text of each input that
 * no earlier run had used. These also go to the revision's plan and the execution's file.
 */
gboolean inputs_pin(Inputs *inputs, StoredPlan *learnt, GError **error);
