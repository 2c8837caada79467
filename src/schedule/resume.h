/* Going on with a stored revision. It may gain jobs, but none of those that it has may change. */
#pragma once

#include "schedule/options.h"
#include "store/store.h"

/*
 * Loads the revision of EXPERIMENT that OPTIONS name, or the newest. First claims their shard of
 * it, and stores any run that was finished under FOLDER but never reached the database.
 */
Results *resume_load(const ExecutionOptions *options, Store *store, const char *experiment,
                     const char *folder, GError **error);

/* The same revision as it is stored now, for a look at it before anything is claimed. */
Results *resume_peek(const ExecutionOptions *options, const PlanOptions *plan, GError **error);

/* Fills in from EARLIER each option that OPTIONS leave out. Replaces their `given`. */
void resume_recall_options(PlanOptions *options, const Revision *earlier);

/*
 * Adds to COMMITS, for each new variant, the commit of a stored variant with the same repository
 * and ref.
 */
const Labels *resume_share_commits(const Experiment *experiment, const Labels *commits);

/* Fails, naming the job, unless NOW, the record of PLAN, has every job of EARLIER unchanged. */
gboolean resume_check_jobs(const Revision *earlier, const Plan *plan, const StoredPlan *now,
                           GError **error);

/* Fails unless NOW is the same bisection as EARLIER, on the MACHINE that started it. */
gboolean resume_check_bisection(const Revision *earlier, const Revision *now, const char *machine,
                                GError **error);

/*
 * Fails unless the variants of NOW have the programs that they had on MACHINE before. If another
 * machine started the revision, the variants keep that machine's facts, and this machine's builds
 * are recorded as pins.
 */
gboolean resume_check_builds(const Revision *earlier, Revision *now, const char *machine,
                             GError **error);
