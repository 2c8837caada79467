/* A StoredPlan as members of its revision in interchange.h. */
#pragma once

#include "model/stored_plan.h"

/*
 * The first adds to REVISION the members that all runs of an execution have in common. The second
 * adds the jobs.
 */
void stored_plan_write_common(const StoredPlan *plan, json_t *revision);
void stored_plan_write_jobs(const StoredPlan *plan, json_t *revision);

/* The keys that stored_plan_write_common() sets, ending with NULL. */
extern const char *const stored_plan_common_keys[];

/*
 * These get, as a new object, and set the texts of REVISION's experiment files, by name. A sole
 * file is kept among the revision's facts under this key, where readers of exports look for it. A
 * bundle has null for a file that it leaves out.
 */
#define EXPERIMENT_FILE_KEY "experiment_file"
json_t *stored_plan_get_experiment_files(const json_t *revision);
void stored_plan_set_experiment_files(json_t *revision, json_t *files);

/* A new plan from the object REVISION; NULL if that was imported, and not run. */
StoredPlan *stored_plan_read(const json_t *revision);
