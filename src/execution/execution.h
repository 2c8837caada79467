/* Has the harness do runs one at a time, and stores each as it ends. */
#pragma once

#include "cli/command.h"
#include "execution/shards.h"
#include "harness/inputs/inputs.h"
#include "store/store.h"

extern const Option harness_options[];

typedef struct {
    Harness *harness;
    Store *store;
    const Revision *revision;
    Inputs *inputs;
    const char *folder;
    int sequence; /* of the last run */
    guint done, failed;
    gint64 start;
} Runner;

HarnessOptions runner_harness_options(const Args *args);

/* Reads --set. */
gboolean runner_parse_set(const Args *args, const Labels **set, GError **error);

/* The folder beside the database that holds the run folders of EXPERIMENT. */
const char *runner_experiment_folder(const Args *args, const char *experiment);

/* Prints what is allowed in PLAN, but unlikely to be meant. */
void runner_advise(const Plan *plan);

/* The inputs of HARNESS. Fails if they are not those of EARLIER, which may be NULL. */
Inputs *runner_find_inputs(const Args *args, Harness *harness, const Results *earlier,
                           GError **error);

/* Keeps other processes from running SHARD of REVISION, until this one ends. */
gboolean runner_claim(const Args *args, const Revision *revision, Shard shard, GError **error);

/* Claims a new REVISION, named after its date if it has no name. Fails if its own is taken. */
gboolean runner_name_revision(const Args *args, Store *store, Revision *revision, Shard shard,
                              GError **error);

/* Makes this execution's run folder, and opens the harness. The first four fields must be set. */
gboolean runner_open(Runner *runner, const Args *args, GError **error);

typedef struct {
    Results *results; /* the one run, as stored */
    gboolean is_ok, setup_failed;
    double seconds, setup_seconds;
} RunOutcome;

/* A failed run is reported and stored, and is no error. The caller frees the outcome's results. */
gboolean runner_run(Runner *runner, Slot slot, int round, const char *session, RunOutcome *outcome,
                    GError **error);

/* "patched, pairs=3, round 2" */
const char *runner_describe(Slot slot, int round);

/* Takes the title and description from STORED, or drops them, so as not to undo `describe`. */
void runner_keep_words(Revision *revision, const Labels *stored);
