/* What the steps that run a suite have in common. */
#pragma once

#include "run/steps/step.h"

/*
 * SQL that sets a session's statement_timeout, and turns off the timeouts that could fire while it
 * awaits its turn.
 */
char *suite_timeouts_sql(const QueriesOptions *options);

/* The seconds after which COUNT statements fail the run, since they would slow all the rest. */
double suite_patience(const QueriesOptions *options, int count);

/* The `timeout` of a suite's Action. The step has none, since each statement has its own. */
double suite_no_timeout(const Step *step);

/* A member's FAILURE goes into its ENTRY, but in a set-up it is an ERROR. */
gboolean suite_keep_failure(const StepThread *thread, json_t *entry, const GError *failure,
                            GError **error);

/* Adds to ENTRY the milliseconds for which each execution was STARVED, unless none was. */
void suite_add_starved(json_t *entry, json_t *starved);

/* Writes the file of results, which has ENTRIES. docs/reference/json.md has its format. */
gboolean suite_write_results(const StepThread *thread, const Step *step, json_t *entries,
                             GError **error);
