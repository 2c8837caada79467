/*
 * The runs that find which of a patch's lines each case executes. They come before the first round
 * until every patch is known to be reached, and otherwise just before a case's own rounds, with
 * which they then share a set-up.
 */
#pragma once

#include "schedule/execution.h"

/* Whether JOB can have such a run, and earlier executions left it without. */
gboolean reach_lacks_run(const Execution *execution, const Job *job);

/* Has the coverage builds made, if runs need them. Fails if a patched file was not compiled. */
gboolean reach_prepare(Execution *execution, GError **error);

/* The same, even if every trace is stored. */
gboolean reach_build(Execution *execution, GError **error);

/* Before the first round. Warns of a patch that no case reaches. */
gboolean reach_survey(Execution *execution, GError **error);

/* Before the rounds of BLOCK. */
gboolean reach_trace_block(Execution *execution, const RoundBlock *block, GError **error);

/* The same for only MEMBERS, as in RoundSpan. This also repeats the traces that have failed. */
gboolean reach_trace_members(Execution *execution, const RoundBlock *block, const char *members,
                             GError **error);
