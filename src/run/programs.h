/* What a plan needs of this machine, and the programs that were found for it. */
#pragma once

#include "model/build.h"
#include "plan/plan.h"
#include "run/postgres/installation.h"

typedef struct {
    const Plan *plan;
    GPtrArray *installations; /* Installation, one for each of the plan's variants */
    char *pgbench; /* one and the same for every variant; may be NULL if no step needs it */
    gboolean needs_servers, needs_pgbench;
    GPtrArray *foreign_nodes; /* JobNode, only a name and a conninfo, of servers already running */
} Programs;

/*
 * BUILDS has one for each of the plan's variants. PGBENCH is the user's choice, or NULL. Starts no
 * server and writes nothing. Borrows PLAN.
 */
Programs *programs_find(const Plan *plan, const Build *builds, const char *pgbench, GError **error);
void programs_free(Programs *programs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Programs, programs_free)

/* Inspects BUILD, which is that of the variant that was last added to the plan. */
gboolean programs_add_variant(Programs *programs, const Build *build, GError **error);

/* The programs of VARIANT as they were first linked. The pointer outlasts later additions. */
const Installation *programs_of(const Programs *programs, const PlanVariant *variant);

/*
 * As programs_of(), but with the paths of BUILD, which may be another layout. It borrows from
 * PROGRAMS.
 */
Installation programs_in_build(const Programs *programs, const PlanVariant *variant,
                               const Build *build);
