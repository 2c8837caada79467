/*
 * From the ways in which people name a patch to what a plan understands: a commit, and the paths of
 * patches. What has no file of its own, such as a branch, gets one beside the run folders, where
 * --resume finds it again.
 */
#pragma once

#include "plan/cost.h"
#include "schedule/execution.h"

/* What is asked for besides the options of the plan. */
typedef struct {
    const char *branch, *upstream; /* or NULL */
    gboolean is_uncommitted;
} SourceRequest;

typedef struct PatchSources PatchSources;

/*
 * Rewrites the plan options of EXECUTION, and so comes before rounds_prepare(). Says which commit
 * the patches go on, if not the one asked for. A dry run's files last only as long as the result.
 */
PatchSources *patch_sources_settle(Execution *execution, const SourceRequest *request,
                                   GError **error);
void patch_sources_free(PatchSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PatchSources, patch_sources_free)

/* FALSE only if the patches are known to change nothing but tests, documents and comments. */
gboolean patch_sources_may_change_code(const PatchSources *sources);

/* After rounds_prepare(), adds what was said to the facts of the revision, for its report. */
void patch_sources_describe(const PatchSources *sources);

/* The builds that a prepared EXECUTION still has to make. */
BuildsCost patch_sources_cost_of_builds(const Execution *execution);
