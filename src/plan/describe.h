/* Steps in words, for --dry-run and for the report. A history compares them too. */
#pragma once

#include "plan/job.h"

/* The steps as commands, a line or more each; a repeat is given once. Interned, as a fact is. */
const char *describe_steps(const Step *steps);

/* The first few files of SQL that JOB runs, each under its name; or NULL. Interned. */
const char *describe_sql_files(const Job *job);

/*
 * A line for the variables that the shell commands of JOB read, and one for each of the first few
 * cases of its file, with those that are no labels. NULL if there are none.
 */
const char *describe_variables(const Job *job);
