/*
 * The runs that find which of a patch's lines each case executes. They come before the first round
 * until every patch is known to be reached, and otherwise just before a case's own rounds, with
 * which they then share a set-up.
 */
#pragma once

#include "schedule/execution.h"

/* Whether JOB can be traced, and no earlier execution has traced it. */
gboolean reach_lacks_run(const Execution *execution, const Job *job);

/* Has the coverage builds made, if runs need them. Fails if a patched file was not compiled. */
gboolean reach_prepare(Execution *execution, GError **error);

/* The same, even if every trace is stored. */
gboolean reach_build(Execution *execution, GError **error);

/*
 * Traces cases before the first round, until every patch is reached. Warns of a patch that no case
 * reaches.
 */
gboolean reach_survey(Execution *execution, GError **error);

/* Traces the jobs of BLOCK, before its rounds. */
gboolean reach_trace_block(Execution *execution, const RoundBlock *block, GError **error);

/* The same for only MEMBERS, as in RoundSpan. This also repeats the traces that have failed. */
gboolean reach_trace_members(Execution *execution, const RoundBlock *block, const char *members,
                             GError **error);
