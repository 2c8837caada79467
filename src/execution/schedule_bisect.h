/* What a bisection asks for, done for real: builds, runs and their storage. */
#pragma once

#include "analysis/bisection.h"
#include "cli/command.h"
#include "experiment/plan.h"

typedef struct Probing Probing;

/*
 * Builds the two ends of COMMITS, and starts or resumes the revision. Borrows its arguments. PLAN
 * has one variant, which the commits replace.
 */
Probing *probing_new(const Args *args, Plan *plan, const GPtrArray *commits, GError **error);
void probing_free(Probing *probing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probing, probing_free)

/* Fails if the bisection had to stop. */
gboolean probing_run(Probing *probing, Criteria criteria, Bisection *result, GError **error);

const Revision *probing_revision(const Probing *probing);

/* The figure that is followed, once there has been a run: "TPS on node1". */
const char *probing_figure_name(const Probing *probing);
