/* Reasons not to believe a comparison. Each finding names its evidence and its remedy. */
#pragma once

#include "analysis/study.h"

/* Adds findings to STUDY's comparisons before they are judged. See docs/reference/verdicts.md. */
void validity_check(Study *study);

/* Whether the figure of SUBJECT in RUN is a TPS that only shows pgbench's rate limit. */
gboolean validity_is_throttled(const Subject *subject, const Run *run);

/* The parts of validity_check(). */
void validity_check_setup(const Study *study);
void validity_check_workload(const Study *study);
void validity_check_failures(const Study *study); /* call it after validity_check_workload() */
void validity_check_results(const Study *study, Comparison *comparison);
void validity_check_shape(const Study *study, Comparison *comparison);
void validity_check_turns(const Study *study, Comparison *comparison);
