/* All that the runs of a plan have in common; runs.h carries them out. It knows no database. */
#pragma once

#include "model/manifest.h"
#include "run/deployer.h"

/* NULL means the default. */
typedef struct {
    const char *work_folder; /* where the data directories go */
    const char *user;        /* whom root runs the servers as */
    const char *pgbench;
    const char *machine; /* a name for this one */
    gboolean samples_waits;
} HarnessOptions;

/* Only harness.c changes these fields. */
typedef struct {
    const Plan *plan;
    HarnessOptions options;
    Programs *programs;

    /* Once open: */
    Workspace *workspace;
    Deployer *deployer;
    const Revision *revision;
    ExecutionFile *execution_file;
    char *folder;
    Machine machine;
} Harness;

/*
 * Checks the programs of BUILDS, which has one for each variant. Starts no server, and leaves
 * nothing behind. Borrows PLAN, in which it notes the settings that a variant lacks.
 */
Harness *harness_new(const Plan *plan, const Build *builds, const HarnessOptions *options,
                     GError **error);

/* Stops every server, and removes the data directories. */
void harness_free(Harness *harness);

/* Adds to REVISION its variants, and the facts and files that the plan and those BUILDS give. */
void harness_describe(const Harness *harness, const Build *builds, Results *results,
                      Revision *revision);

/* The name that runs on this machine are stored under. */
const char *harness_machine_name(const HarnessOptions *options);

/* Gets ready to run REVISION, which it borrows, with the runs' folders in FOLDER. */
gboolean harness_open(Harness *harness, const Revision *revision, const char *folder,
                      GError **error);

/* Once open, takes on the BUILD of the plan's newest variant, and describes it in VARIANT. */
gboolean harness_adopt(Harness *harness, const Build *build, Variant *variant, GError **error);

/* Where the data directories are, once open; NULL if there are none. */
const char *harness_work_folder(const Harness *harness);

/* Whether the next run of JOB has to do the set-up first. */
gboolean harness_needs_setup(const Harness *harness, const Job *job);

/* Removes what the set-ups left, when their case is done. */
void harness_release_setups(Harness *harness);
void harness_release_setup(Harness *harness, const Job *job);
