/* The queries step: each of its `sql_files` is a query to be timed, after a set-up of its own. */
#pragma once

#include "experiment/sql_file.h"
#include "experiment/steps/step.h"

typedef struct {
    GPtrArray *patterns; /* the names and globs under `files` */
    int warmup, repeat;
    double timeout; /* of each statement, in seconds; 0 for the default */
} QueriesOptions;

extern const Verb queries_verb;

/* The value of the label `query` for FILE. Interned. */
const char *queries_label(const SqlFile *file);
