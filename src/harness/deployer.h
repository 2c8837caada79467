/*
 * Opens deployments in the state that their set-up leaves. Where every node is ours, the set-up is
 * done once for each slot, and copied; otherwise it is done in place, each time.
 */
#pragma once

#include "experiment/schedule.h"
#include "harness/deployment.h"
#include "harness/programs.h"

typedef struct {
    const Programs *programs;
    const Workspace *workspace;
    GHashTable *setups;        /* the folders that hold a finished set-up, by their names */
    GHashTable *open_variants; /* PlanVariant, of each deployment that is open */
} Deployer;

/* Borrows both. */
Deployer *deployer_new(const Programs *programs, const Workspace *workspace);
void deployer_free(Deployer *deployer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deployer, deployer_free)

/* The job of SLOT, at its variant's addresses. */
Job *deployer_job(const Deployer *deployer, Slot slot, int round, GError **error);

/* Whether JOB's set-up can be copied, but has yet to be made. */
gboolean deployer_needs_setup(const Deployer *deployer, const Job *job);

/* Makes it, if so. No deployment of the same variant may be open, here or below. */
gboolean deployer_prepare(Deployer *deployer, const Job *job, RunFolderWriter *writer,
                          GError **error);

/* Starts the servers of JOB, which is prepared and is borrowed, until deployment_close(). */
Deployment *deployer_open(const Deployer *deployer, const Job *job, RunFolderWriter *writer,
                          GError **error);

/* Removes what the set-up of SLOT left, or what all did. */
void deployer_release(Deployer *deployer, Slot slot);
void deployer_release_all(Deployer *deployer);
