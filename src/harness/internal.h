/* What the two halves of the harness share: harness.c gets ready, and run.c runs. */
#pragma once

#include "harness/harness.h"
#include "harness/postgres/installation.h"
#include "harness/workspace.h"
#include "model/manifest.h"

struct Harness {
    const Plan *plan;
    HarnessOptions options;
    Installation *installations; /* one for each of the plan's variants */
    gboolean needs_servers;
    GPtrArray *foreign_nodes; /* JobNode, with only a name and a conninfo, for each of those */

    /* Once open: */
    Workspace *workspace;
    const Revision *revision;
    ExecutionFile *execution_file;
    const char *folder;
    Machine machine;
    GHashTable *setups; /* the folders that hold a finished set-up */
};

const Installation *harness_installation(const Harness *harness, const PlanVariant *variant);
