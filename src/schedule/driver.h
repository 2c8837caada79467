/* All that an execution needs a process or a clock for, as a table that a test can fill instead. */
#pragma once

#include "analysis/bisection.h"
#include "build/variant_builds.h"
#include "run/runs.h"
#include "schedule/options.h"

typedef struct {
    Results *results;   /* the caller's, to which the one run is added */
    const char *folder; /* of its logs */
    gboolean setup_failed;
    double setup_seconds; /* 0 unless it made a set-up that later runs can copy */
} RunOutcome;

/*
 * The functions are in the order of their first use. DESCRIBED is a Results that holds only the
 * revision. harness.h says more of most of them.
 */
typedef struct Driver Driver;
struct Driver {
    /* Checks INSTRUMENTS, and builds each variant that has a repository, unless the run is dry. */
    gboolean (*build)(Driver *self, const Plan *plan, const Labels *commits,
                      const GPtrArray *instruments, GError **error);
    gboolean (*describe)(Driver *self, Results *described, GError **error);
    /*
     * Fails if the inputs are not those of EARLIER, which may be NULL. No file under the folder
     * RUNS counts as an input.
     */
    gboolean (*find_inputs)(Driver *self, const Revision *earlier, const char *runs,
                            GError **error);
    /* As variant_builds_trace(). */
    GHashTable *(*trace)(Driver *self, GError **error);
    gboolean (*open)(Driver *self, const Revision *revision, const char *folder, GError **error);
    /* Builds and describes the variant that was last added to the plan. */
    ProbeOutcome (*adopt)(Driver *self, const PlanVariant *variant, Results *described,
                          GError **error);
    /* For the data directories; infinite if there are none. */
    double (*free_bytes)(Driver *self);
    double (*clock_seconds)(Driver *self);
    gboolean (*needs_setup)(Driver *self, const Job *job);
    /* Fills in one of OUTCOMES for each job, and adds to LEARNT what is new to the plan. */
    gboolean (*run)(Driver *self, const RunRequest *request, RunOutcome *outcomes,
                    StoredPlan *learnt, GError **error);
    /* Removes the saved set-up of JOB, or all of them if JOB is NULL. */
    void (*release_setup)(Driver *self, const Job *job);
    void (*free)(Driver *self);
};

/* The real driver, which uses the builder and the harness. Borrows OPTIONS. */
Driver *driver_new(const ExecutionOptions *options);

/* The options with which the real driver builds the variants of PLAN. */
BuildOptions driver_build_options(const ExecutionOptions *options, const Plan *plan);

/* What a real DRIVER holds once it is open, for work that is no run of a job. */
const Harness *driver_harness(const Driver *driver);
VariantBuilds *driver_builds(const Driver *driver); /* NULL for any other driver */
