/*
 * Opens deployments in the state that their set-up leaves. If pgverdict starts every node, a job's
 * set-up is done once and copied for each run. It is done again if its data may depend on luck, if
 * another job has overwritten its files, or if it left a process running, since that ends with the
 * run. With a server that was already running, the set-up is done in place for each run.
 */
#pragma once

#include "plan/plan.h"
#include "run/deployment.h"
#include "run/instruments/instrument.h"
#include "run/programs.h"

typedef struct {
    const Programs *programs;
    const Workspace *workspace;
    GHashTable *setups;           /* what the last set-up of each job left, by its name */
    GHashTable *digests;          /* of the data that any set-up has left */
    GHashTable *repeated_digests; /* the digests that two set-ups or more have left */
    GHashTable *open_variants;    /* PlanVariant, of each deployment that is open */
} Deployer;

/* Borrows both. */
Deployer *deployer_new(const Programs *programs, const Workspace *workspace);
void deployer_free(Deployer *deployer);

/*
 * Whether JOB's set-up can be copied, but has to be made before the next run. INSTRUMENT is that of
 * the run, or NULL.
 */
gboolean deployer_needs_setup(const Deployer *deployer, const Job *job,
                              const Instrument *instrument);

/*
 * Does the set-up that deployer_needs_setup() asks for, with the programs of INSTALLATION. No other
 * deployment of the same variant may be open, here or in deployer_open(), since it would have the
 * same ports.
 */
gboolean deployer_prepare(Deployer *deployer, const Job *job, const Installation *installation,
                          RunFolderWriter *writer, GError **error);

/* The deployment borrows the job and the installation until it is closed. */
typedef struct {
    const Job *job; /* whose set-up is done, if that can be copied */
    const Installation *installation;
    const Instrument *instrument; /* or NULL */
    RunFolderWriter *writer;

    /* deployer_open() sets one of these: */
    Deployment *deployment;
    GError *failure;
} Opening;

/* Starts the servers of all OPENINGS at once. They may not be on disk or streaming yet. */
void deployer_open(Deployer *deployer, const GPtrArray *openings);

/* The interned id of the set-up that JOB's open deployment came from. */
const char *deployer_setup_id(const Deployer *deployer, const Job *job);

/* Fails if a file that the set-up wrote for the steps of JOB, which is open, is overwritten. */
gboolean deployer_check_files(const Deployer *deployer, const Job *job, GError **error);

/* Removes what the set-up of JOB left, or what all did. */
void deployer_release(Deployer *deployer, const Job *job);
void deployer_release_all(Deployer *deployer);
