/* Going on with a revision that was interrupted. */
#pragma once

#include "execution/execution.h"

/*
 * Loads the revision of EXPERIMENT that --revision names, or the newest that `run` made. First
 * claims SHARD of it, and stores any run that was finished on disk but never reached the database.
 */
Results *resume_load(const Args *args, Store *store, const char *experiment, Shard shard,
                     GError **error);

/* Fills in what the command line leaves out from what REVISION was started with. */
void resume_recall_options(const Revision *revision, PlanOverrides *overrides, const char *machine);

/* Notes in REVISION what resume_recall_options() will need. */
void resume_remember_options(Revision *revision, const PlanOverrides *overrides,
                             const char *machine);

/* Fails unless NOW is the same experiment, on the same programs, as EARLIER. */
/* On a MACHINE that did not start it, the variants of NOW take the facts of the first. */
gboolean resume_check_unchanged(const Revision *earlier, Revision *now, const char *machine,
                                GError **error);
